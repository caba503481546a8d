import { isServer, type ReactiveController, type ReactiveElement } from 'lit';
import { closestComposed, hostOf } from '../base/tree.js';
import { onLanguageChange, packsVersion, stringFor } from './registry.js';
import type { GhostStrings } from './strings.js';

/** Turns any `lang` value into a tag that `Intl` accepts. */
function localeOf(lang: string): string {
  try {
    return Intl.getCanonicalLocales(lang.replaceAll('_', '-'))[0]!;
  } catch {
    return 'en';
  }
}

/** A server knows only an element and the hosts around it. */
function langOnServer(element: Element | undefined): string | undefined {
  return element && (element.getAttribute('lang') ?? langOnServer(hostOf(element)));
}

/** Gives an element its strings in the language of the nearest `lang` attribute, and updates it when that changes. */
export class Localizer implements ReactiveController {
  /** Rises whenever the strings may have changed. */
  version = 0;
  private seen?: { lang?: string | null; packsVersion: number };
  /** A streaming message asks for the same strings in every frame. */
  private readonly known = new Map<string, string>();
  private unsubscribe?: () => void;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  private get attribute(): string {
    return (isServer ? langOnServer(this.host) : this.seen?.lang) || 'en';
  }

  /** A valid locale, for `Intl`. */
  get lang(): string {
    return localeOf(this.attribute);
  }

  hostConnected(): void {
    if (!isServer) this.unsubscribe = onLanguageChange(this.refresh, this.refresh()?.getRootNode());
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
  }

  /** Returns the element that sets the language. */
  private readonly refresh = (): Element | undefined => {
    const source = closestComposed(this.host, '[lang]');
    const lang = source?.getAttribute('lang');
    if (lang !== this.seen?.lang || packsVersion !== this.seen?.packsVersion) {
      this.seen = { lang, packsVersion };
      this.known.clear();
      this.version++;
      this.host.requestUpdate();
    }
    return source;
  };

  /** The string for `key`. Numbers in `values` are formatted for the language, and `count` picks the plural. */
  text(key: keyof GhostStrings, values?: Record<string, string | number>): string {
    const known = !values && this.known.get(key);
    if (known) return known;
    const [entry, isEnglish] = stringFor(this.attribute, key);
    const template =
      typeof entry === 'string'
        ? entry
        : (entry[new Intl.PluralRules(isEnglish ? 'en' : this.lang).select(Number(values?.count))] ?? entry.other);
    if (!values) return this.known.set(key, template).get(key)!;
    return template.replace(/\{(\w+)\}/g, (mark, name: string) => {
      const value = values[name] ?? mark;
      return typeof value === 'number' ? value.toLocaleString(this.lang) : value;
    });
  }
}
