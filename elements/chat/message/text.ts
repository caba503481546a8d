import type { ChatMessage } from '../../../runtime/model/message.js';
import { partsOf } from '../../../runtime/transcript.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';

/** The text of a message as it was written. Parts that only a citation separates are one sentence. */
export function textOf(message: ChatMessage | undefined): string {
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

export function actorLabel(actor: unknown): keyof GhostStrings {
  return actor === 'user' ? 'you' : actor === 'system' ? 'system' : 'assistant';
}
