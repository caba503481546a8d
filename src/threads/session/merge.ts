// For a page that changed a thread while it could not store it, or while another page had taken it over.

import { emptyReplyId } from '../../../runtime/adapter/facts.js';
import type { LiveThread, PagePort } from '../../../runtime/conversation/storage-port.js';

type Reader = Pick<PagePort, 'idOf' | 'isPrompt'>;

const isSame = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** The messages by a key that is unique, although an ID may repeat. */
function byKey({ saved }: LiveThread, { idOf }: Reader): Map<string, unknown> {
  const counts = new Map<string | undefined, number>();
  return new Map(
    saved.messages.map((message) => {
      const id = idOf(message);
      counts.set(id, (counts.get(id) ?? 0) + 1);
      return [`${counts.get(id)} ${id}`, message];
    }),
  );
}

/**
 * Joins two threads that both began as `base`, and drops no turn. A turn that only `ours` has goes to the end. Where both
 * changed one reply, `theirs` stands, because it was stored first and its decisions have been acted on.
 */
export function mergeThreads(base: LiveThread, ours: LiveThread, theirs: LiveThread, reader: Reader): LiveThread {
  const [original, mine, stored] = [byKey(base, reader), byKey(ours, reader), byKey(theirs, reader)];
  const isUntouched = (key: string) => original.has(key) && isSame(original.get(key), stored.get(key));
  /** The messages that continue one of the stored turns, by the key of the message that they follow. */
  const continuations = new Map<string, unknown[]>();
  const newTurns: unknown[] = [];
  let previous = '';
  let isInNewTurn = false;

  for (const [key, message] of mine) {
    const isOurs = !original.has(key) || !isSame(message, original.get(key));
    const isRivalEdit = isOurs && !isUntouched(key) && reader.isPrompt(message) && !isSame(message, stored.get(key));
    if (stored.has(key) && !isRivalEdit) {
      previous = key;
      isInNewTurn = false;
    } else if (isOurs) {
      isInNewTurn ||= !previous || reader.isPrompt(message);
      if (isInNewTurn) newTurns.push(message);
      else continuations.set(previous, [...(continuations.get(previous) ?? []), message]);
    }
  }

  const [baseFacts, ourFacts] = [new Map(base.saved.facts), new Map(ours.saved.facts)];
  const facts = new Map(theirs.saved.facts);
  for (const id of new Set([...baseFacts.keys(), ...ourFacts.keys()])) {
    if (!isSame(facts.get(id), baseFacts.get(id))) continue;
    if (ourFacts.has(id)) facts.set(id, ourFacts.get(id)!);
    else facts.delete(id);
  }

  const fromUs = new Set(newTurns);
  const messages = [...stored].flatMap(([key, message]) => {
    // A retry or an edit has moved this message into a version, which is in the facts.
    if (isUntouched(key) && !mine.has(key)) return [];
    const takesOurs = isUntouched(key) && !isSame(mine.get(key), message);
    const following = continuations.get(key) ?? [];
    const id = reader.idOf(message) ?? '';
    // The other page took this reply for cut off, and this page knows how it went on.
    if ((takesOurs || following.length) && facts.has(id))
      facts.set(id, { ...facts.get(id), ending: ourFacts.get(id)?.ending });
    if (following.length) facts.delete(emptyReplyId(id));
    for (const taken of takesOurs ? [mine.get(key), ...following] : following) fromUs.add(taken);
    return [takesOurs ? mine.get(key) : message, ...following];
  });
  messages.push(...newTurns);

  // The driver's state and the last failure belong to the end of the thread.
  const { saved, run } = fromUs.has(messages.at(-1)) ? ours : theirs;
  return { saved: { ...saved, messages, facts: [...facts] }, run };
}
