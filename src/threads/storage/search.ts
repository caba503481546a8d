import type { ListPage, ListRequest, ThreadEntry } from '../../../runtime/threads/storage.js';

const EXCERPT_BEFORE = 24;
const EXCERPT_LENGTH = 120;
const ACCENTED = /[\u00c0-\u024f\u0386-\u03ce\u1e00-\u1fff]/g;

/** Lower case with no accents, and of the same length, so that a position in it is one in the text. */
function fold(text: string): string {
  return text.replace(ACCENTED, (letter) => letter.normalize('NFD')[0]!).toLowerCase();
}

function excerptAt(text: string, position: number): string {
  const earliest = Math.max(0, position - EXCERPT_BEFORE);
  const start = earliest && earliest + text.slice(earliest, position).search(/\s/) + 1;
  const excerpt = text.slice(start, start + EXCERPT_LENGTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${start ? '…' : ''}${excerpt.replace(/\s+/g, ' ').trim()}`;
}

/** Looks for all of a query's words in one thread, whose texts may come in several portions. */
export function createMatch(query: string, entry: ThreadEntry) {
  const title = fold(entry.title);
  const words = fold(query.normalize()).split(/\s+/);
  let missing = words.filter((word) => !title.includes(word));
  let excerpt: string | undefined;
  return {
    look(texts: readonly string[]): void {
      for (const text of texts) {
        if (!missing.length) return;
        const folded = fold(text);
        const found = missing.find((word) => folded.includes(word));
        if (found === undefined) continue;
        excerpt ??= excerptAt(text, folded.indexOf(found));
        missing = missing.filter((word) => !folded.includes(word));
      }
    },
    /** The entry, if it matches. */
    result: (): ThreadEntry | undefined => (missing.length ? undefined : { ...entry, ...(excerpt && { excerpt }) }),
  };
}

export function findIn(query: string, entry: ThreadEntry, texts: readonly string[]): ThreadEntry | undefined {
  const match = createMatch(query, entry);
  match.look(texts);
  return match.result();
}

type Ordered = Pick<ThreadEntry, 'id' | 'pinned' | 'updatedAt'>;

export function inListOrder(a: Ordered, b: Ordered): number {
  return Number(b.pinned) - Number(a.pinned) || b.updatedAt - a.updatedAt || (a.id < b.id ? 1 : -1);
}

/** One page of entries that are all at hand. */
export function pageOf(entries: readonly ThreadEntry[], { limit, cursor }: ListRequest): ListPage {
  const listed = entries.filter(({ updatedAt }) => updatedAt > 0).sort(inListOrder);
  const end = Number(cursor ?? 0) + limit;
  return { threads: listed.slice(end - limit, end), ...(end < listed.length && { cursor: String(end) }) };
}

export function entryOf({ id, title, pinned, updatedAt, activity }: ThreadEntry): ThreadEntry {
  return {
    id,
    title: typeof title === 'string' ? title : '',
    pinned: !!pinned,
    updatedAt,
    ...(activity && { activity }),
  };
}
