import { refuse } from '../../../runtime/error.js';
import type { EditRequest, RetryRequest } from '../../../runtime/model/commands.js';
import { isToolMessage, withText } from './messages.js';
import type { Session, Turn } from './session.js';

/** Which of the alternatives to a message is on show, counted from 0, oldest first. */
export interface Branches {
  readonly index: number;
  readonly count: number;
}

/**
 * Edits, retries and branches. Fork points come from the thread's history, because after hydration
 * the controller gives every message the same parent checkpoint.
 */
export function createForks(session: Session, changed: () => void) {
  const { transcript } = session;
  const { history } = session.server;
  let loadedVersion = 0;

  function indexOf(messageId: string | undefined): number {
    const index = transcript.messages.findLastIndex(({ id, type }) => (messageId ? id === messageId : type !== 'tool'));
    return index < 0 ? refuse('stale', 'That message is gone. Use the latest snapshot.') : index;
  }

  /** The checkpoint that holds exactly the first `keep` messages. */
  async function turnAfter(keep: number): Promise<Turn> {
    const next = transcript.messages[keep];
    const nextIsStored = next && transcript.isStored(next);
    const anchor = nextIsStored ? next : transcript.messages.slice(0, keep).findLast((m) => transcript.isStored(m));
    if (!anchor) return { keep };
    const placement = await history.locate(anchor.id!);
    const forkFrom = nextIsStored ? placement?.parent : placement?.first;
    return forkFrom ? { keep, forkFrom } : refuse('unavailable', 'The server has no checkpoint before this message.');
  }

  return {
    edit: ({ messageId, text }: EditRequest) =>
      session.whenIdle(async () => {
        const index = indexOf(messageId);
        const content = withText(transcript.messages[index]!, text);
        await session.start({ ...(await turnAfter(index)), content });
      }),

    retry: (request?: RetryRequest) =>
      session.whenIdle(async () => {
        const index = indexOf(request?.messageId);
        const { messages } = transcript;
        // A run that failed after its tools goes on from their results, so that they do not run twice.
        const results = messages.slice(index + 1);
        const goesOn = session.failure && results.length > 0 && results.every(isToolMessage);
        const keep = goesOn ? messages.length : messages[index]!.type === 'human' ? index + 1 : index;
        await session.start(await turnAfter(keep));
      }),

    getBranches(messageId: string): Branches | undefined {
      if (loadedVersion !== session.version && session.state) {
        loadedVersion = session.version;
        // After a failure the counts stay as they were, and the next run's end asks again.
        history.loadBranches().then(changed, () => {});
      }
      const alternatives = history.alternativesOf(messageId);
      const count = alternatives.length;
      return count > 1 ? { index: alternatives.indexOf(messageId), count } : undefined;
    },

    canSelectBranch: () => !session.busy && !session.requests.length,

    selectBranch: (messageId: string, index: number) =>
      session.whenIdle(async () => {
        if (session.server.signal.aborted) refuse('stale', 'The thread has changed. Use the latest runtime.');
        indexOf(messageId);
        await history.loadBranches();
        const chosen = history.alternativesOf(messageId)[index];
        if (!chosen) refuse('invalid', 'This message has no such branch. Use an index below its count.');
        await session.checkOut(history.tipOf(chosen)!);
      }),
  };
}
