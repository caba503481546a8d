import { refuse } from '../../../runtime/error.js';
import type { InputValues } from '../../../runtime/model/parts.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { awaitsReader, partsOf } from '../../../runtime/transcript.js';

export const AWAITING_ANSWER = 'Answer the pending request first.';

/**
 * Waits for `load` before a message is sent, and refuses the message if that brings a request to light:
 * it would answer or withdraw something that its writer has not seen.
 */
export async function loadBeforeSend(store: ChatRuntimeStore, load: () => Promise<void>): Promise<void> {
  const isAsked = () => store.getSnapshot().messages.some((message) => partsOf(message).some(awaitsReader));
  const wasAsked = isAsked();
  await load();
  if (!wasAsked && isAsked()) refuse('unavailable', AWAITING_ANSWER);
}

/** For a backend whose answers are plain text. */
export function answerText(values: InputValues): string {
  return Object.values(values).flat().join('\n');
}
