import type { EveMessage, SessionStoreSnapshot } from 'eve/client';
import { activeTurn, idle, runs, session } from 'eve/events';
import { NO_FACTS } from '../../../runtime/adapter/facts.js';
import type { ServerState } from '../../../runtime/conversation/driver.js';
import { isUnsent, withQueued } from './messages.js';
import { createUnsentPlacer, endingsOf, failureOfTurn, withLoggedAnswers } from './projection.js';

export const ENDED = 'This session has ended. Start a new one.';

/** The store copies every message that this client sent, for each token. */
function isCopy(old: EveMessage | undefined, message: EveMessage): boolean {
  return old?.parts === message.parts && old.metadata === message.metadata && old.id === message.id;
}

/** Makes the function that reads a store's snapshot for the engine. `returned` has the IDs of the messages to leave out. */
export function createStateReader(returned: ReadonlySet<string>) {
  const placeUnsent = createUnsentPlacer();
  /** The store's messages, less its needless copies. The list is changed in place, which spares each token a new one. */
  const taken: EveMessage[] = [];
  let hasUnsent = false;
  let endings = { facts: NO_FACTS, key: '' };

  function take({ messages, view }: SessionStoreSnapshot): void {
    let length = 0;
    for (const message of messages) {
      const old = taken[length];
      if (old !== message && !isCopy(old, message)) {
        if (returned.has(message.id)) continue;
        taken[length] = withLoggedAnswers(message, view);
        hasUnsent ||= isUnsent(message);
      }
      length++;
    }
    taken.length = length;
  }

  return (snapshot: SessionStoreSnapshot): ServerState<EveMessage> => {
    const { view, status } = snapshot;
    take(snapshot);
    const messages = hasUnsent ? placeUnsent(taken, view) : taken;
    const turnId = activeTurn(view)?.turnId;
    // No token changes an ending.
    const key = [snapshot.session?.sessionId, turnId, messages.length, messages.at(-1)?.id].join();
    if (key !== endings.key) endings = { facts: endingsOf(snapshot), key };

    const running = status === 'busy' || !idle(view);
    const prompt = messages.findLast(({ role, metadata }) => role === 'user' && metadata?.turnId);
    const last = messages.findLast(({ metadata }) => metadata?.turnId);
    const lastTurnId = last?.metadata?.turnId;
    const lastRun = !running && lastTurnId ? runs(view, { turnId: lastTurnId }).at(-1) : undefined;
    return {
      messages: withQueued(messages, turnId),
      facts: endings.facts,
      running,
      runId: turnId,
      failure: running ? undefined : failureOfTurn(view, lastTurnId, lastRun),
      failedPromptId: prompt?.id,
      closed: !turnId && session(view).status === 'ended' ? ENDED : undefined,
      openMessageId: running && last?.role === 'assistant' && lastTurnId === turnId ? last.id : undefined,
    };
  };
}
