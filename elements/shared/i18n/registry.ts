import { isServer } from 'lit';
import { createEmitter } from '../../../runtime/emitter.js';
import { lazy, type Lazy } from '../lazy/lazy.js';
import { english, type GhostStrings, type PluralText } from './strings.js';

/** The page's own strings, by language tag. They lie over the kit's packs, whichever came first. */
const registered = new Map<string, Partial<GhostStrings>>();
const shippedPacks = new Map<string, Lazy<{ default: GhostStrings }>>([
  ['ar', lazy(() => import('./packs/ar.js'), 'default')],
  ['de', lazy(() => import('./packs/de.js'), 'default')],
  ['es', lazy(() => import('./packs/es.js'), 'default')],
  ['fr', lazy(() => import('./packs/fr.js'), 'default')],
  ['ja', lazy(() => import('./packs/ja.js'), 'default')],
]);
const requestedPacks = new Set<string>();
/** Lazy code adds its own strings before it shows any. */
const loadedEnglish = { ...english } as GhostStrings;

const changes = createEmitter();
let observer: MutationObserver | undefined;

/** Rises with each new pack. */
export let packsVersion = 0;

function announceNewStrings(): void {
  packsVersion++;
  changes.emit();
}

const toTag = (lang: string) => lang.trim().toLowerCase().replaceAll('_', '-');

/** Adds or replaces strings for a language, such as `en` or `pt-BR`. Elements on the page follow at once. */
export function registerStrings(lang: string, strings: Partial<GhostStrings>): void {
  const tag = toTag(lang);
  registered.set(tag, { ...registered.get(tag), ...strings });
  announceNewStrings();
}

/** Adds the English strings that come with a lazy module. */
export function addEnglish(strings: Partial<GhostStrings>): void {
  Object.assign(loadedEnglish, strings);
}

/** The kit's pack for a language, once it has arrived. A server fetches none, or its first page would differ from its second. */
function shippedPack(language: string): GhostStrings | undefined {
  const pack = shippedPacks.get(language);
  if (pack && !isServer && !requestedPacks.has(language)) {
    requestedPacks.add(language);
    pack.subscribe(() => pack.value && announceNewStrings());
    void pack.load();
  }
  return pack?.value?.default;
}

/** Looks in the packs for `zh-Hant-TW`, `zh-Hant` and `zh`, then in English. */
export function stringFor(lang: string, key: keyof GhostStrings): [entry: string | PluralText, isEnglish?: boolean] {
  for (let tag = toTag(lang); tag; tag = tag.slice(0, Math.max(0, tag.lastIndexOf('-')))) {
    const entry = registered.get(tag)?.[key] ?? shippedPack(tag)?.[key];
    if (entry !== undefined) return [entry];
  }
  return [registered.get('en')?.[key] ?? loadedEnglish[key], true];
}

/** Calls `listener` when a pack arrives, or a `lang` attribute changes in the document or in `root`. */
export function onLanguageChange(listener: () => void, root: Node = document): () => void {
  observer ??= new MutationObserver(changes.emit);
  for (const tree of [document, root]) observer.observe(tree, { subtree: true, attributeFilter: ['lang'] });
  return changes.subscribe(listener);
}
