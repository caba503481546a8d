import { createEmitter } from '../../runtime/emitter.js';
import { english, type GhostStrings, type PluralText } from './strings.js';

const packs = new Map<string, Partial<GhostStrings>>();
const changes = createEmitter();
let observer: MutationObserver | undefined;

/** Adds or replaces strings for a language, such as `en` or `pt-BR`. Elements on the page follow at once. */
export function registerStrings(lang: string, strings: Partial<GhostStrings>): void {
  const tag = lang.toLowerCase();
  packs.set(tag, { ...packs.get(tag), ...strings });
  changes.emit();
}

/** Looks in the regional pack, then the language's, then English. */
export function stringFor(lang: string, key: keyof GhostStrings): string | PluralText {
  const tag = lang.toLowerCase();
  return packs.get(tag)?.[key] ?? packs.get(tag.split('-')[0]!)?.[key] ?? packs.get('en')?.[key] ?? english[key];
}

/** Calls `listener` when a pack is registered or a `lang` attribute in the document changes. */
export function onLanguageChange(listener: () => void): () => void {
  if (!observer) {
    observer = new MutationObserver(changes.emit);
    observer.observe(document, { subtree: true, attributeFilter: ['lang'] });
  }
  return changes.subscribe(listener);
}
