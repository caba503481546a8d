import type { BaseMessage } from '@langchain/core/messages';
import type { History, Version } from './history.js';
import { isToolMessage } from './messages.js';

/** A version that no checkpoint holds, such as a reply that was stopped. */
export interface UnsavedVersion extends Version {
  readonly after: string | undefined;
}

export interface Fork {
  readonly index: number;
  /** Oldest first. */
  readonly versions: readonly Version[];
}

/** Sorts after every checkpoint ID. */
const NEWEST = '~';

/** By the ID of the message that shows the arrows, each place at which the thread could go another way. */
export function forksOf(
  messages: readonly BaseMessage[],
  history: History,
  unsaved: readonly UnsavedVersion[],
): ReadonlyMap<string, Fork> {
  const forks = new Map<string, Fork>();
  /** A tool's result has no message of its own, so its arrows go to the next one that has. */
  let carried: Fork | undefined;
  messages.forEach((message, at) => {
    const previousId = messages[at - 1]?.id;
    const stored = history.versionsAfter(previousId);
    const inPage = unsaved.filter(({ id, after }) => after === previousId && !stored.some((known) => known.id === id));
    const versions = [...stored, ...inPage].sort((a, b) => (a.first < b.first ? -1 : 1));
    const isListed = versions.some(({ id }) => id === message.id);
    // The history is read after a run, so it does not know that run's messages before then.
    if (!isListed && !history.has(message.id!)) versions.push({ id: message.id!, first: NEWEST, last: NEWEST });
    const index = versions.findIndex(({ id }) => id === message.id);
    const fork = index >= 0 && versions.length > 1 ? { index, versions } : carried;
    carried = isToolMessage(message) ? fork : undefined;
    if (fork && !carried) forks.set(message.id!, fork);
  });
  return forks;
}
