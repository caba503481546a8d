import type { ChatMessage } from '../../../runtime/model/message.js';

/** Text between calls folds up to this length. Longer text is taken to be something that the reader wants. */
export const REMARK_LENGTH = 400;

/**
 * Several messages of one run, as the one message that a thread draws for them. It has the ID and the versions of the
 * first, and all else of the last, so a token in the last is a token in this.
 */
export interface JoinedMessage extends ChatMessage {
  /** The messages before the last. */
  readonly earlier?: readonly ChatMessage[];
  readonly lastId?: string;
}

/** The owner's own messages that a drawn message stands for. The last may be the drawn one itself. */
export function messagesIn(message: JoinedMessage): readonly ChatMessage[] {
  return [...(message.earlier ?? []), message];
}
