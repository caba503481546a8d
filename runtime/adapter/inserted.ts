import type { ChatMessage } from '../model/message.js';
import type { MessageDraft } from './draft.js';
import { emptyReplyId, isEmptyReplyId, type Facts, type MessageFacts } from './facts.js';

/** A message that exists only in the facts, among the SDK's records. */
export class InsertedRecord<Native> {
  constructor(
    readonly draft: MessageDraft,
    /** The SDK's record that it follows, which the application's mappings get in place of its own. */
    readonly after: Native | undefined,
  ) {}
}

function hasSomethingToShow({ ending, status, parts }: MessageFacts = {}): boolean {
  return !!(ending ?? status ?? parts?.length);
}

/** Makes the function that puts empty replies, and messages that only the page has, after the records that they follow. */
export function createInserter<Native>(idOf: (native: Native) => string | undefined) {
  let known: Facts | undefined;
  /** By the ID of the record that they follow. */
  let drafts = new Map<string, readonly ChatMessage[]>();
  const records = new Map<string, InsertedRecord<Native>>();

  function findDrafts(facts: Facts): void {
    known = facts;
    drafts = new Map();
    for (const [id, { followedBy }] of facts) {
      if (!followedBy && !isEmptyReplyId(id)) continue;
      const anchorId = followedBy ? id : id.slice(emptyReplyId('').length);
      const replyId = emptyReplyId(anchorId);
      const reply = hasSomethingToShow(facts.get(replyId))
        ? [{ id: replyId, actor: 'assistant', parts: [] } as const]
        : [];
      const inserted = [...reply, ...(facts.get(anchorId)?.followedBy ?? [])];
      if (inserted.length) drafts.set(anchorId, inserted);
    }
  }

  function recordOf(draft: ChatMessage, after?: Native): InsertedRecord<Native> {
    if (!records.has(draft.id)) records.set(draft.id, new InsertedRecord(draft, after));
    return records.get(draft.id)!;
  }

  return (natives: readonly Native[], facts: Facts): readonly (Native | InsertedRecord<Native>)[] => {
    if (facts !== known) findDrafts(facts);
    if (!drafts.size) return natives;
    const all: (Native | InsertedRecord<Native>)[] = drafts.get('')?.map((draft) => recordOf(draft)) ?? [];
    for (const native of natives) {
      all.push(native);
      const id = idOf(native);
      for (const draft of (id && drafts.get(id)) || []) all.push(recordOf(draft, native));
    }
    return all;
  };
}
