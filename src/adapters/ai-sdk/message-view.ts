import { shareList } from '../../../runtime/adapter/share.js';
import { freeId } from '../../../runtime/conversation/ids.js';
import { deepEqual, isRecord } from '../../../runtime/equal.js';
import { unref, writeMessages, type Messages } from './binding.js';
import { hasPart, isUnfinished } from './draft.js';
import type { AiSdkBinding, AiSdkMessage } from './types.js';

export interface ViewSource {
  readonly binding: () => AiSdkBinding;
  /** The chat is known never to change a record or its list in place. */
  readonly copiesMessages?: boolean;
}

/** The SDK writes a reply over an earlier one that has the same ID. This gives the thread with both. */
function withOverwrittenReply(messages: Messages, before: Messages): Messages {
  if (messages.at(-1)?.role !== 'user') return messages;
  const index = before.findLastIndex((old, index) => {
    const now = messages[index];
    if (now === old || old?.role !== 'assistant' || now?.id !== old.id) return false;
    // A late decision continues its own reply, wherever that stands.
    return !hasPart(old, ({ state }) => state === 'approval-responded') && !deepEqual(now.parts, old.parts);
  });
  if (index < 0) return messages;
  const reply = messages[index]!;
  const id = freeId(reply.id, (taken) => messages.some((message) => message?.id === taken));
  return [...messages.with(index, before[index]!), { ...reply, id }];
}

/** The chat's messages as the engine reads them: with its own writes at once, although a hook shows them a render later. */
export function createMessageView({ binding, copiesMessages }: ViewSource) {
  const current = () => (copiesMessages ? unref(binding().messages) : [...unref(binding().messages)]);
  let messages = current();
  /** The list that the hook's result had when the chat was last changed from here. */
  let outdated: Messages | undefined;
  /** What the SDK is still to be given. */
  let postponed: Messages | undefined;
  /** A chat may report a write before it returns, and that must not pass for a change of the application's. */
  let writing = false;
  /** The records that the latest run found finished. Some chats change any other one in place. */
  let settled: { readonly at: readonly (AiSdkMessage | false)[]; readonly all: WeakSet<AiSdkMessage> } | undefined;

  /** Each token asks this of every record, and a look by index is the faster one. */
  const mutated = (message: AiSdkMessage, index: number) =>
    message === messages.at(-1) || (!!settled && settled.at[index] !== message && !settled.all.has(message));

  function expectChange(): void {
    if (binding().setMessages) outdated = unref(binding().messages);
  }

  function change(update: (messages: Messages) => Messages): void {
    const given = postponed;
    postponed = undefined;
    writing = true;
    try {
      messages = writeMessages(binding(), (live) => {
        const next = update(given ?? live);
        expectChange();
        return next;
      });
    } finally {
      writing = false;
    }
  }

  return {
    messages: () => messages,
    read: () => ({ messages, mutated: copiesMessages ? undefined : mutated }),
    /** Whether the binding has yet to show the latest write. */
    trails: () => writing || !!postponed || unref(binding().messages) === outdated,
    expectChange,
    change,
    /** Writes only if something differs, because a reactive chat copies all that it is given. */
    write(next: Messages): void {
      if (postponed || shareList(messages, next) !== messages) change(() => next);
    },
    /** For a write from inside a render, where no framework lets its state be changed. */
    writeSoon(next: Messages): void {
      messages = postponed = next;
      queueMicrotask(() => postponed && change((given) => given));
    },
    /** Shows these messages until the binding has caught up. */
    assume: (next: Messages) => void (messages = next),
    /** Takes the binding's messages. Given those that a run began with, it tells whether it had to put one of them back. */
    refresh(before?: Messages): boolean {
      const live = current();
      messages = before ? withOverwrittenReply(live, before) : live;
      return messages !== live;
    },
    beginRun(): void {
      if (copiesMessages) return;
      const at = messages.map((message) => isRecord(message) && !isUnfinished(message) && message);
      settled = { at, all: new WeakSet(at.filter((message) => !!message)) };
    },
  };
}

export type MessageView = ReturnType<typeof createMessageView>;
