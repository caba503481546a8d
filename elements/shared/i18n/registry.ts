import { isServer } from 'lit';
import { createEmitter } from '../../../runtime/emitter.js';
import { coreEnglish, type GhostStrings, type PluralText } from './strings.js';

const registered = new Map<string, Partial<GhostStrings>>();
/** The kit's own packs, which are empty while they load. They lie under what is registered, whichever came first. */
const shipped = new Map<string, Partial<GhostStrings>>();
const importers = new Map<string, () => Promise<{ default: GhostStrings }>>([
  ['ar', () => import('./packs/ar.js')],
  ['de', () => import('./packs/de.js')],
  ['es', () => import('./packs/es.js')],
  ['fr', () => import('./packs/fr.js')],
  ['ja', () => import('./packs/ja.js')],
]);

/** Whole once a view exists, and nothing else asks for the strings that it lacks until then. */
const english = { ...coreEnglish } as GhostStrings;

export function addEnglish(strings: Partial<GhostStrings>): void {
  Object.assign(english, strings);
}

const changes = createEmitter();
let observer: MutationObserver | undefined;

/** Rises with each new pack. */
export let packsVersion = 0;

function store(packs: typeof registered, tag: string, strings: Partial<GhostStrings>): void {
  packs.set(tag, { ...packs.get(tag), ...strings });
  packsVersion++;
  changes.emit();
}

const toTag = (lang: string) => lang.trim().toLowerCase().replaceAll('_', '-');

/** Adds or replaces strings for a language, such as `en` or `pt-BR`. Elements on the page follow at once. */
export function registerStrings(lang: string, strings: Partial<GhostStrings>): void {
  store(registered, toTag(lang), strings);
}

/** A server never loads a pack by itself, or its first page would differ from its second. */
function shippedPack(language: string): Partial<GhostStrings> | undefined {
  const load = importers.get(language);
  if (load && !isServer && !shipped.has(language)) {
    shipped.set(language, {});
    load().then(
      (pack) => store(shipped, language, pack.default),
      // English stands in until the connection is back.
      () => addEventListener('online', () => shipped.delete(language), { once: true }),
    );
  }
  return shipped.get(language);
}

/** Looks in the packs for `zh-Hant-TW`, `zh-Hant` and `zh`, then in English. */
export function stringFor(lang: string, key: keyof GhostStrings): [entry: string | PluralText, isEnglish?: boolean] {
  for (let tag = toTag(lang); tag; tag = tag.slice(0, Math.max(0, tag.lastIndexOf('-')))) {
    const entry = registered.get(tag)?.[key] ?? shippedPack(tag)?.[key];
    if (entry !== undefined) return [entry];
  }
  return [registered.get('en')?.[key] ?? english[key], true];
}

/** Calls `listener` when a pack arrives, or a `lang` attribute changes in the document or in `root`. */
export function onLanguageChange(listener: () => void, root: Node = document): () => void {
  observer ??= new MutationObserver(changes.emit);
  for (const tree of [document, root]) observer.observe(tree, { subtree: true, attributeFilter: ['lang'] });
  return changes.subscribe(listener);
}
