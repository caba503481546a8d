// How the end of a run, in a thread that the page keeps, is written into the facts.

import { emptyReplyId, withFacts } from '../adapter/facts.js';
import { DISCONNECTED } from '../adapter/failure.js';
import { hasResult } from '../adapter/tools.js';
import type { ChatFailure } from '../model/commands.js';
import type { ChatMessage, ReplyEnding } from '../model/message.js';
import type { ChatPart, ToolPart } from '../model/parts.js';
import { findParts } from '../transcript.js';
import type { ReaderResponse } from './driver.js';
import type { KeptFacts, ThreadFacts, UnconfirmedResponse } from './kept.js';
import { isApproval, isResponseTo, pathOf } from './responses.js';

/** What a retry or an edit rejects with when its run had no reply and did not fail. */
export const NO_REPLY = {
  empty: { code: 'empty', message: 'The model gave no reply.' },
  stopped: { code: 'stopped', message: 'The run was stopped before it had a reply.' },
} satisfies Record<string, ChatFailure>;

/** Whether a run wrote this message. */
export function isReply({ actor, external }: ChatMessage): boolean {
  return actor === 'assistant' && !external;
}

/** The replies at the end of the thread, and the message that they follow. */
export function lastTurnOf(messages: readonly ChatMessage[]): {
  prompt?: ChatMessage;
  replies: readonly ChatMessage[];
} {
  const index = messages.findLastIndex((message) => !isReply(message));
  return { prompt: messages[index], replies: messages.slice(index + 1) };
}

/** How many of these messages' parts say something to the reader. */
export function countContent(messages: readonly ChatMessage[]): number {
  const saysSomething = (part: ChatPart) => (part.type === 'text' ? !!part.text.trim() : part.type !== 'reasoning');
  return messages.reduce((count, { parts }) => count + parts.filter(saysSomething).length, 0);
}

export function endingOfFailure({ code }: ChatFailure): ReplyEnding {
  return code === DISCONNECTED.code ? 'disconnected' : 'failed';
}

/** Records how the last reply ended. A run that wrote no message gets an empty one to carry that. */
export function withEnding<Native>(
  facts: ThreadFacts<Native>,
  messages: readonly ChatMessage[],
  ending: ReplyEnding,
): ThreadFacts<Native> {
  const { prompt, replies } = lastTurnOf(messages);
  const known = ending === 'complete' && !countContent(replies) ? 'empty' : ending;
  if (known === 'complete') return facts;
  return withFacts(facts, replies.at(-1)?.id ?? emptyReplyId(prompt?.id ?? ''), { ending: known });
}

/** For a run that was not meant to have a reply: the reader's last message shows as sent. */
export function withPromptSent<Native>(
  facts: ThreadFacts<Native>,
  messages: readonly ChatMessage[],
): ThreadFacts<Native> {
  const prompt = messages.findLast(({ actor }) => actor === 'user');
  return prompt ? withFacts(facts, prompt.id, { delivery: 'sent' }) : facts;
}

/** Forgets how the last reply ended, because a run goes on with it. */
export function withoutEnding<Native>(
  facts: ThreadFacts<Native>,
  messages: readonly ChatMessage[],
): ThreadFacts<Native> {
  const { prompt, replies } = lastTurnOf(messages);
  const ids = [...replies.map(({ id }) => id), emptyReplyId(prompt?.id ?? '')];
  const ended = ids.filter((id) => facts.get(id)?.ending ?? facts.get(id)?.status);
  return ended.reduce((rest, id) => withFacts(rest, id, { ending: undefined, status: undefined }), facts);
}

/** Changes every response whose outcome is unknown. `undefined` drops one. */
function mapUnknown<Native>(
  facts: ThreadFacts<Native>,
  change: (response: UnconfirmedResponse) => UnconfirmedResponse | undefined,
): ThreadFacts<Native> {
  const changed = [...facts].flatMap(([id, fact]): [string, KeptFacts<Native>][] => {
    const unknown = fact.unknown?.flatMap((response) => change(response) ?? []);
    return unknown ? [[id, { ...fact, unknown: unknown.length ? unknown : undefined }]] : [];
  });
  return changed.length ? new Map([...facts, ...changed]) : facts;
}

export function withoutUnknown<Native>(
  facts: ThreadFacts<Native>,
  responses: readonly ReaderResponse[],
): ThreadFacts<Native> {
  const isGiven = (known: ReaderResponse) =>
    responses.some((given) => isResponseTo(given, { ...known, part: known.request, path: pathOf(known) }));
  return mapUnknown(facts, (response) => (isGiven(response) ? undefined : response));
}

export function withUnknown<Native>(
  facts: ThreadFacts<Native>,
  responses: readonly ReaderResponse[],
  { alreadyDecided = false } = {},
): ThreadFacts<Native> {
  return responses.reduce(
    (all, response) => {
      const unknown: UnconfirmedResponse = {
        ...response,
        stage: 'unknown',
        repeatable: !alreadyDecided,
        alreadyDecided,
      };
      return withFacts(all, response.messageId, {
        unknown: [...(all.get(response.messageId)?.unknown ?? []), unknown],
      });
    },
    withoutUnknown(facts, responses),
  );
}

/** For a new turn, whose history tells the model of each denial and answer. Whether a tool ran stays unknown for good. */
export function withUnknownClosed<Native>(facts: ThreadFacts<Native>): ThreadFacts<Native> {
  return mapUnknown(facts, (response) =>
    isApproval(response) || response.alreadyDecided ? { ...response, repeatable: false } : undefined,
  );
}

/** Whether the reader let this tool run. */
export function isApproved(part: ChatPart): part is ToolPart {
  return part.type === 'tool' && part.approval?.state === 'approved' && !part.approval.automatic;
}

/** For a run that broke off: each tool that the reader approved and that has no result may have run. */
export function withUnfinishedCalls<Native>(
  facts: ThreadFacts<Native>,
  replies: readonly ChatMessage[],
): ThreadFacts<Native> {
  const responses = findParts(replies, isApproved)
    .filter(({ part }) => !hasResult(part))
    .filter((found) => !facts.get(found.messageId)?.unknown?.some((known) => isResponseTo(known, found)))
    .map(({ part: request, messageId, path }): ReaderResponse => {
      const decision = {
        messageId,
        toolCallId: request.toolCallId,
        approvalId: request.approval!.id,
        approved: true,
        ...(request.approval!.input && { input: request.approval!.input }),
        ...(path && { path }),
      };
      return { messageId, request, decision };
    });
  return responses.length ? withUnknown(facts, responses) : facts;
}

/** Endings after which a tool may be left without its result. */
const BROKEN_OFF: readonly ReplyEnding[] = ['stopped', 'failed', 'disconnected'];

export function withRunEnded<Native>(
  facts: ThreadFacts<Native>,
  messages: readonly ChatMessage[],
  ending: ReplyEnding,
) {
  const ended = withEnding(facts, messages, ending);
  return BROKEN_OFF.includes(ending) ? withUnfinishedCalls(ended, lastTurnOf(messages).replies) : ended;
}
