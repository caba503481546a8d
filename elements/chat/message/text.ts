import type { ChatMessage } from '../../../runtime/model/message.js';
import { partsOf } from '../../../runtime/transcript.js';

/** The text of a message for a person, with a blank line between its text parts. Parts that only a citation separates are one sentence. */
export function readableText(message: ChatMessage | undefined): string {
  let text = '';
  let separator = '';
  for (const part of partsOf(message)) {
    if (part?.type === 'citation') separator = '';
    if (part?.type !== 'text' || typeof part.text !== 'string' || !part.text) continue;
    text += separator + part.text;
    separator = '\n\n';
  }
  return text;
}
