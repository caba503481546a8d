import type { EveMessage, EveMessagePart, EveToolPart, SessionStoreSnapshot } from 'eve/client';
import { activeTurn, failure, interaction, runs, turn, type RunObservation } from 'eve/events';
import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import { emptyReplyId, type Facts, type MessageFacts } from '../../../runtime/adapter/facts.js';
import { projectOnce, type ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import { addUsage, usageOf } from '../../../runtime/adapter/usage.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { endingOfFinishReason, failureOfFinishReason } from '../shared/finish-reasons.js';
import { draftOf, isUnsent } from './messages.js';

/** The fields of a `SessionStore`'s snapshot that the projection reads. */
export type EveState = Pick<SessionStoreSnapshot, 'messages' | 'view' | 'status'>;

export const definition: ProjectorDefinition<EveMessage> = { draft: draftOf };

function saysSomething({ role, parts, metadata }: EveMessage): boolean {
  const isContent = (part: EveMessagePart) =>
    part?.type === 'text' ? !!part.text?.trim() : part?.type !== 'reasoning';
  return role === 'assistant' && (metadata?.result !== undefined || parts.some(isContent));
}

/** The store shows its own answer on a request before the session has it, and another tab's may be the one that counts. */
export function withLoggedAnswers(message: EveMessage, view: EveState['view']): EveMessage {
  const showsAnswer = (part: EveMessagePart): part is EveToolPart =>
    part?.type === 'tool' && part.interaction?.status === 'open' && !!part.interaction.answer;
  if (!Array.isArray(message?.parts) || !message.parts.some(showsAnswer)) return message;
  const parts = message.parts.map((part: EveMessagePart) =>
    showsAnswer(part) ? { ...part, interaction: interaction(view, part.interaction!.interactionId) } : part,
  );
  return { ...message, parts };
}

/** eve fails a turn whose request or reply was filtered, under the code of any failed model call. Only its words tell. */
const FILTERED = /The model provider( filtered this response|'s content filter blocked this request)/;

/** Why a turn failed, or else the session. `lastRun` is the turn's last model call. */
export function failureOfTurn(
  view: EveState['view'],
  turnId?: string,
  lastRun?: RunObservation,
): ChatFailure | undefined {
  const cause = failure(view, turnId);
  if (!cause) return failureOfFinishReason(lastRun?.finishReason);
  return FILTERED.test(cause.message) ? undefined : { message: cause.message, code: cause.code };
}

const usageOfRun = ({ usage }: RunObservation) => usageOf({ ...usage, cachedInputTokens: usage?.cacheReadTokens });

/** How each turn ended and what tokens it took, on its last message. eve calls the message of a cancelled or failed turn complete. */
export function endingsOf({ messages, view }: EveState): Facts {
  const runsByTurn = new Map<string | undefined, RunObservation[]>();
  for (const run of runs(view)) runsByTurn.set(run.turnId, [...(runsByTurn.get(run.turnId) ?? []), run]);
  // A message sent mid-turn splits the reply into several.
  const turns = new Map<string, EveMessage[]>();
  for (const message of messages) {
    const turnId = message?.metadata?.turnId;
    if (turnId) turns.set(turnId, [...(turns.get(turnId) ?? []), message]);
  }

  function endingOf(turnId: string, written: readonly EveMessage[]): MessageFacts['ending'] {
    const outcome = turn(view, turnId)?.outcome;
    if (!outcome) return undefined;
    if (outcome === 'cancelled') return 'stopped';
    const lastRun = runsByTurn.get(turnId)?.at(-1);
    if (outcome !== 'completed') return failureOfTurn(view, turnId) ? 'failed' : failure(view, turnId) && 'filtered';
    if (failureOfFinishReason(lastRun?.finishReason)) return 'failed';
    return endingOfFinishReason(lastRun?.finishReason) ?? (written.some(saysSomething) ? undefined : 'empty');
  }

  const facts = new Map<string, MessageFacts>();
  for (const [turnId, written] of turns) {
    const ending = endingOf(turnId, written);
    const reply = written.findLast(({ role }) => role === 'assistant');
    const usage = turn(view, turnId)?.outcome && runsByTurn.get(turnId)?.map(usageOfRun).reduce(addUsage, undefined);
    if (ending || (usage && reply)) facts.set(reply?.id ?? emptyReplyId(written.at(-1)!.id), { ending, usage });
  }
  return facts;
}

/**
 * Makes the function that puts each message which no turn took where it failed. eve keeps such messages at the very
 * end, where they would read as the start of a new turn, and so end the reply that is being written.
 */
export function createUnsentPlacer() {
  /** By message ID, the ID of the message that it follows. */
  const anchors = new Map<string, string | undefined>();

  return (messages: readonly EveMessage[], view: EveState['view']): readonly EveMessage[] => {
    if (!messages.some(isUnsent)) return messages;
    const placed = messages.filter((message) => !isUnsent(message));
    const activeId = activeTurn(view)?.turnId;
    const isOver = ({ metadata }: EveMessage) => !metadata?.optimistic && metadata?.turnId !== activeId;
    const lastOver = placed.findLast(isOver);
    for (const unsent of messages.filter(isUnsent).reverse()) {
      if (!anchors.has(unsent.id)) anchors.set(unsent.id, lastOver?.id);
      placed.splice(placed.findLastIndex(({ id }) => id === anchors.get(unsent.id)) + 1, 0, unsent);
    }
    return placed;
  };
}

export function projectEve(state: EveState, options?: ProjectionOptions<EveMessage>): readonly ChatMessage[] {
  const messages = createUnsentPlacer()(state.messages, state.view).map((shown) =>
    withLoggedAnswers(shown, state.view),
  );
  return projectOnce(definition, { messages, running: state.status === 'busy', facts: endingsOf(state) }, options);
}
