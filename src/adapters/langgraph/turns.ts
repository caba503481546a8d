// Decides which checkpoint a run starts from, and which messages it must be given.

import { AIMessageChunk, type BaseMessage } from '@langchain/core/messages';
import { refuse } from '../../../runtime/error.js';
import { missingResults, sendableOfCut } from './input.js';
import { isToolMessage } from './messages.js';
import { hasWritten } from './python.js';
import { idOf, isUnfinished, type State } from './records.js';
import { isDenial } from './reviews.js';
import type { ServerThread } from './server.js';
import type { Thread } from './thread.js';

export interface TurnPlan {
  readonly base: State | undefined;
  readonly input: readonly BaseMessage[];
}

/**
 * How many messages stay when the one at `index` is written again. A turn goes on after the last step in which a tool
 * ran, because LangGraph does not record which calls needed an approval.
 */
export function countKeptByRetry(messages: readonly BaseMessage[], index: number): number {
  const nextPrompt = messages.findIndex(({ type }, at) => at > index && type === 'human');
  const upToNext = nextPrompt < 0 ? messages : messages.slice(0, nextPrompt);
  const lastResult = upToNext.findLastIndex((message) => isToolMessage(message) && !isDenial(message));
  let keep = messages[index]!.type === 'ai' ? index : index + 1;
  if (lastResult < index) return keep;
  for (keep = lastResult; isToolMessage(messages[keep]!);) keep++;
  return keep;
}

/** The newest checkpoint that lacks `dropped`, or the one on show if nothing that the server has is dropped. */
async function baseOf(server: ServerThread, thread: Thread, dropped: BaseMessage | undefined) {
  const { state } = thread;
  const placement = dropped && thread.isStored(dropped) ? await thread.history.locate(dropped.id!) : undefined;
  if (placement)
    return server.stateAt(
      placement.parent ?? refuse('unavailable', 'The server has no checkpoint before this message.'),
    );
  // The newest state also shows what the finished tasks of a broken step wrote, which a run with input discards.
  return isUnfinished(state) && state!.tasks.some(({ result }) => hasWritten(result))
    ? server.stateAt(idOf(state))
    : state;
}

/** Plans a run that answers the first `keep` messages on show, and then `prompt`. */
export async function planTurn(
  server: ServerThread,
  thread: Thread,
  keep: number,
  prompt?: BaseMessage,
): Promise<TurnPlan> {
  const shown = thread.read().messages;
  const kept = shown.slice(0, keep);
  const base = await baseOf(server, thread, shown[keep]);
  const stored = new Set(server.messagesIn(base?.values)?.map(({ id }) => id));
  const inBase = kept.slice(0, kept.findLastIndex(({ id }) => stored.has(id)) + 1);
  const rest = kept
    .slice(inBase.length)
    .flatMap((message) => (AIMessageChunk.isInstance(message) ? sendableOfCut(message) : message));

  // A call's result must follow it straight away.
  const lastCallStep = rest.findLastIndex(isToolMessage) + 1;
  const [answered, after] = [rest.slice(0, lastCallStep), rest.slice(lastCallStep)];
  const input = [...answered, ...missingResults([...inBase, ...answered]), ...after, ...(prompt ? [prompt] : [])];
  // A graph that has finished starts again only for some input. A message with a known ID takes its own place.
  return { base, input: input.length || base?.next?.length ? input : kept.slice(-1) };
}
