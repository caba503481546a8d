// Keeps a JSON copy of a live thread. Only what has changed is copied again, so all else keeps its reference.

import { shareList } from '../../../runtime/adapter/share.js';
import type { SavedThread } from '../../../runtime/conversation/saved.js';
import type { LiveThread } from '../../../runtime/conversation/storage-port.js';
import { deepEqual } from '../../../runtime/equal.js';
import { copyAsJson } from '../../../runtime/json.js';

export interface Mirror {
  /** What the engine gave. Its records may hold functions and dates, and an SDK may change them in place. */
  readonly source: LiveThread;
  readonly copy: LiveThread;
}

const NOTHING: LiveThread = { saved: { threadId: '', messages: [], facts: [] } };
export const EMPTY_MIRROR: Mirror = { source: NOTHING, copy: NOTHING };

function copyList<Item>(
  items: readonly Item[] = [],
  sources: readonly Item[] = [],
  copies: readonly Item[] = [],
  isSame: (a: Item, b: Item) => boolean = Object.is,
): readonly Item[] {
  const next = items.map((item, index) => {
    if (index < sources.length && isSame(item, sources[index]!)) return copies[index]!;
    const copy = copyAsJson(item);
    return deepEqual(copy, copies[index]) ? copies[index]! : copy;
  });
  return shareList(copies, next);
}

const withoutLists = (saved: SavedThread<unknown>) => ({ ...saved, messages: [], facts: [] });

export function updateMirror({ source: before, copy }: Mirror, source: LiveThread): Mirror {
  const { saved } = source;
  const messages = copyList(saved.messages, before.saved.messages, copy.saved.messages);
  const facts = copyList(saved.facts, before.saved.facts, copy.saved.facts, (a, b) => a[0] === b[0] && a[1] === b[1]);
  const rest = copyAsJson({ saved: withoutLists(saved), run: source.run });
  const isSame =
    messages === copy.saved.messages &&
    facts === copy.saved.facts &&
    deepEqual(rest.saved, withoutLists(copy.saved)) &&
    deepEqual(rest.run, copy.run);
  return { source, copy: isSame ? copy : { saved: { ...rest.saved, messages, facts }, run: rest.run } };
}

/** Whether two copies differ in more than the messages from outside that wait to join them. */
export function haveOtherTurns({ saved: a }: LiveThread, { saved: b }: LiveThread): boolean {
  return a.messages !== b.messages || a.facts !== b.facts;
}
