import type { EveMessage, SessionStoreSnapshot } from 'eve/client';
import { activeTurn, failure, turn } from 'eve/events';
import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import { NO_FACTS, withFacts } from '../../../runtime/adapter/facts.js';
import { createProjector } from '../../../runtime/adapter/projector.js';
import type { ChatMessage, MessageStatus } from '../../../runtime/model/message.js';
import { draftOf } from './messages.js';

/** The fields of a `SessionStore`'s snapshot that the projection reads. */
export type EveState = Pick<SessionStoreSnapshot, 'messages' | 'view' | 'status'>;

function endingOf({ view }: EveState, turnId: string | undefined): MessageStatus | undefined {
  const observed = turnId === undefined ? undefined : turn(view, turnId);
  if (observed?.outcome === 'cancelled') return 'stopped';
  return observed && observed.outcome !== 'completed' && failure(view, turnId) ? 'error' : undefined;
}

/** The store copies every message that this client sent, for each token. */
function isCopy(old: EveMessage | undefined, message: EveMessage): boolean {
  return (
    !!old && !!message && old.parts === message.parts && old.metadata === message.metadata && old.id === message.id
  );
}

/** Makes the caching projection of one session. `cut` means that the stream was lost while a turn was open. */
export function createEveProjector() {
  const project = createProjector({ draft: draftOf });
  /** The store's messages, less its needless copies. The list is changed in place, which spares each token a new one. */
  const messages: EveMessage[] = [];
  let facts = NO_FACTS;

  function noteEnding(state: EveState, message: EveMessage, index: number): void {
    const turnId = message.metadata?.turnId;
    const status = endingOf(state, turnId);
    if (!status || facts.get(message.id)?.status === status) return;
    // A message sent mid-turn splits the reply, and the outcome belongs to its last piece.
    const next = state.messages.find((later, at) => at > index && later?.role === 'assistant');
    if (next?.metadata?.turnId !== turnId) facts = withFacts(facts, message.id, { status });
  }

  return (state: EveState, options: ProjectionOptions<EveMessage>, cut = false): readonly ChatMessage[] => {
    const latest = state.messages;
    for (let index = 0; index < latest.length; index++) {
      const message = latest[index]!;
      if (messages[index] === message || isCopy(messages[index], message)) continue;
      messages[index] = message;
      if (message?.role === 'assistant') noteEnding(state, message, index);
    }
    messages.length = latest.length;

    const reply = cut ? messages.findLast((message) => message?.role === 'assistant') : undefined;
    const unfinished = reply && reply.metadata?.turnId === activeTurn(state.view)?.turnId;
    const known = unfinished ? withFacts(facts, reply.id, { status: 'error' }) : facts;
    return project(messages, { running: state.status === 'busy' && !cut, facts: known }, options);
  };
}

export function projectEve(state: EveState, options: ProjectionOptions<EveMessage> = {}): readonly ChatMessage[] {
  return createEveProjector()(state, options);
}
