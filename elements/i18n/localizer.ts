import { isServer, type ReactiveController, type ReactiveElement } from 'lit';
import { closestComposed } from '../base/tree.js';
import { onLanguageChange, stringFor } from './registry.js';
import type { GhostStrings } from './strings.js';

/** Turns any `lang` value into a tag that `Intl` accepts. */
function localeOf(lang: string | null | undefined): string {
  try {
    return Intl.getCanonicalLocales(lang?.replace('_', '-'))[0] ?? 'en';
  } catch {
    return 'en';
  }
}

/** Gives an element its strings in the language of the nearest `lang` attribute, and updates it when that changes. */
export class Localizer implements ReactiveController {
  /** Rises whenever the strings may have changed. */
  version = 0;
  private attribute?: string | null;
  private unsubscribe?: () => void;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  /** A valid locale, for `Intl`. */
  get lang(): string {
    return localeOf(this.attribute);
  }

  hostConnected(): void {
    if (isServer) return;
    const read = () => closestComposed(this.host, '[lang]')?.getAttribute('lang');
    const refresh = () => {
      this.attribute = read();
      this.version++;
      this.host.requestUpdate();
    };
    if (read() !== this.attribute) refresh();
    this.unsubscribe = onLanguageChange(refresh);
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
  }

  /** The string for `key`. Numbers in `values` are formatted for the language, and `count` picks the plural. */
  text(key: keyof GhostStrings, values?: Record<string, string | number>): string {
    const entry = stringFor(this.attribute?.replace('_', '-') ?? 'en', key);
    const template =
      typeof entry === 'string'
        ? entry
        : (entry[new Intl.PluralRules(this.lang).select(Number(values?.count))] ?? entry.other);
    if (!values) return template;
    return template.replace(/\{(\w+)\}/g, (mark, name: string) => {
      const value = values[name] ?? mark;
      return typeof value === 'number' ? value.toLocaleString(this.lang) : value;
    });
  }
}
