// Messages from outside, in a thread that a server keeps.

import { NO_FACTS, type Facts, type MessageFacts } from '../../adapter/facts.js';
import { idOf } from '../../adapter/projector.js';
import { sendablePartOf, type OutsideMessage } from '../outside.js';
import type { AppendedPort, PlacedMessage } from '../storage-port.js';
import { succeeds, type ServerThread } from './thread.js';

/** How long the server has to store one message. The reader's next message waits for that. */
const STORE_TIMEOUT = 15_000;

/** How many of the records before a message are stored with it, in case the server forgets the nearest ones. */
const STORED_NEIGHBOURS = 20;

type RecordId = string | undefined;

export interface Appended extends AppendedPort {
  readonly add: (messages: readonly OutsideMessage[]) => void;
  /** Places the messages among the server's records. The result keeps its reference while those stay in order. */
  readonly facts: () => Facts;
  /** Offers the server the messages that it lacks, if it can store them. Resolves whether or not it took them. */
  readonly store: () => Promise<void> | undefined;
  /** Calls `send`. If that succeeds, the earlier messages that the server lacks stay in the page, since it would store them out of order. */
  readonly before: (send: () => Promise<void>) => Promise<void>;
  readonly clear: () => void;
}

/** Puts each message after the nearest record that came before it and that the server still has. */
function place(local: Iterable<PlacedMessage>, present: Set<RecordId>) {
  const facts = new Map<string, MessageFacts & { followedBy: OutsideMessage[] }>();
  for (const { message, after } of local) {
    const anchorId = after.findLast((id) => present.has(id)) ?? '';
    if (!facts.get(anchorId)?.followedBy.push(message)) facts.set(anchorId, { followedBy: [message] });
  }
  return facts;
}

export function createAppended<Native>({
  host,
  link,
  driver,
  id: threadId,
  requestWith,
}: ServerThread<Native>): Appended {
  /** The messages that only the page has. */
  const local = new Map<RecordId, PlacedMessage>();
  const unstored = new Set<OutsideMessage>();
  /** The records that `facts` was made for. */
  let placedAmong: readonly RecordId[] | undefined;
  let facts: Facts = NO_FACTS;
  let storing: Promise<void> | undefined;

  const idOfRecord = (native: Native) => idOf(driver().projection, native);
  const recordIds = () =>
    driver()
      .read()
      .messages.flatMap((native) => idOfRecord(native) ?? []);

  function currentFacts(): Facts {
    if (!local.size) return facts;
    const { messages } = driver().read();
    if (
      placedAmong?.length === messages.length &&
      messages.every((record, at) => idOfRecord(record) === placedAmong![at])
    )
      return facts;
    placedAmong = messages.map(idOfRecord);
    const present = new Set(placedAmong);
    for (const [id, { message }] of local) {
      if (!present.has(id)) continue;
      local.delete(id);
      unstored.delete(message);
    }
    return (facts = place(local.values(), present));
  }

  function add(given: readonly OutsideMessage[]): void {
    if (!given.length) return;
    // A message that was appended while the thread was loading may be in it from an earlier visit.
    const present = new Set(driver().read().messages.map(idOfRecord));
    const messages = given.filter(({ id }) => !present.has(id) && !local.has(id));
    const { append } = driver();
    if (!append) addLocal(messages);
    else {
      // A model refuses a history with an empty message, so one with no text and no file stays in the page.
      for (const message of messages) {
        if (sendablePartOf(message).parts.length) append(message);
        else addLocal([message]);
      }
    }
    host.invalidate();
  }

  function addLocal(messages: readonly OutsideMessage[]): void {
    const placed = currentFacts();
    const following = (id: string) => placed.get(id)?.followedBy?.map((message) => message.id) ?? [];
    // An earlier message of the page's may become a record, if the server stores it.
    const shown = [...following(''), ...recordIds().flatMap((id) => [id, ...following(id)])];
    for (const message of messages) {
      local.set(message.id, { message, after: [...shown] });
      shown.push(message.id);
      if (driver().store) unstored.add(message);
    }
    placedAmong = undefined;
  }

  function capture(): PlacedMessage[] {
    const waiting = host.appended().map((message) => ({ message, after: recordIds() }));
    return [...local.values(), ...waiting].map(({ message, after }) => ({
      message,
      after: after.filter((id) => !local.has(id)).slice(-STORED_NEIGHBOURS),
    }));
  }

  function restore(stored: readonly PlacedMessage[], isOwn: (messageId: string) => boolean): void {
    const known = new Map(local);
    local.clear();
    for (const placed of stored) {
      const { id } = placed.message;
      const kept = isOwn(id) ? known.get(id) : placed;
      if (kept) local.set(id, kept);
    }
    for (const [id, placed] of known) if (!local.has(id)) local.set(id, placed);
    host.setAppended(host.appended().filter(({ id }) => !local.has(id)));
    placedAmong = undefined;
    host.changed();
  }

  async function storeInOrder(): Promise<void> {
    await link.connect();
    // Reading the facts finds the messages that have arrived although their response was lost.
    currentFacts();
    for (const message of unstored) {
      // A server would hand the message to the run that is under way, as if the reader had sent it.
      if (driver().read().running) return;
      await driver().store!(message, requestWith(AbortSignal.any([host.signal, AbortSignal.timeout(STORE_TIMEOUT)])));
      unstored.delete(message);
    }
  }

  function store(): Promise<void> | undefined {
    if (!unstored.size || !threadId()) return undefined;
    const next = succeeds(storing?.then(storeInOrder) ?? storeInOrder()).then(() => {
      if (storing === next) storing = undefined;
    });
    return (storing = next);
  }

  return {
    add,
    capture,
    restore,
    store,
    facts: currentFacts,
    async before(send) {
      const earlier = [...unstored];
      await send();
      for (const message of earlier) unstored.delete(message);
    },
    clear() {
      local.clear();
      unstored.clear();
      facts = NO_FACTS;
    },
  };
}
