import { createLocks } from './guards/locks.js';
import { claimAnswer } from './guards/requests.js';
import type { InputAnswer } from './model/commands.js';
import type { ChatMessage } from './model/message.js';

export interface ClarificationBinding {
  /** The transcript as it is now, not as it was when the view rendered. */
  readonly getCurrent: () => readonly ChatMessage[];
  /** The application's own command. It acknowledges an answer by changing the request's state or revision. */
  readonly respond: (answer: InputAnswer) => unknown;
}

/** Guards the answers to questions, for a view that has no runtime store. Each revision of a pending request takes one. */
export function bindClarification({
  getCurrent,
  respond,
}: ClarificationBinding): (answer: InputAnswer) => Promise<void> {
  const locks = createLocks();
  return async (answer) => {
    const messages = getCurrent();
    locks.releaseAcknowledged(messages);
    const { key, stillPending } = claimAnswer(messages, answer);
    locks.assertFree(key);
    await locks.run(key, () => respond(answer), stillPending);
  };
}
