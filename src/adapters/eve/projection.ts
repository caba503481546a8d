import type { EveMessage, SessionStoreSnapshot } from 'eve/client';
import { activeTurn, failure, runs, turn } from 'eve/events';
import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import { emptyReplyId, type Facts, type MessageFacts } from '../../../runtime/adapter/facts.js';
import { projectOnce, type ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { endingOfFinishReason } from '../shared/finish-reasons.js';
import { draftOf, isUnsent } from './messages.js';

/** The fields of a `SessionStore`'s snapshot that the projection reads. */
export type EveState = Pick<SessionStoreSnapshot, 'messages' | 'view' | 'status'>;

export const definition: ProjectorDefinition<EveMessage> = { draft: draftOf };

function saysSomething({ role, parts, metadata }: EveMessage): boolean {
  const isContent = (part: EveMessage['parts'][number]) =>
    part?.type === 'text' ? !!part.text?.trim() : part?.type !== 'reasoning';
  return role === 'assistant' && (metadata?.result !== undefined || parts.some(isContent));
}

/** How each turn ended, on its last message. eve calls the message of a cancelled or failed turn complete. */
export function endingsOf({ messages, view }: EveState): Facts {
  const finishReasons = new Map(runs(view).map(({ turnId, finishReason }) => [turnId, finishReason]));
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
    const limit = endingOfFinishReason(finishReasons.get(turnId));
    if (outcome !== 'completed') return limit ?? (failure(view, turnId) && 'failed');
    return limit ?? (written.some(saysSomething) ? undefined : 'empty');
  }

  const facts = new Map<string, MessageFacts>();
  for (const [turnId, written] of turns) {
    const ending = endingOf(turnId, written);
    const reply = written.findLast(({ role }) => role === 'assistant');
    if (ending) facts.set(reply?.id ?? emptyReplyId(written.at(-1)!.id), { ending });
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
  const messages = createUnsentPlacer()(state.messages, state.view);
  return projectOnce(definition, { messages, running: state.status === 'busy', facts: endingsOf(state) }, options);
}
