import { wellFormedHistory } from '../../../runtime/conversation/history.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import { partsOf, textOf } from '../../../runtime/transcript.js';
import { withoutThoughts } from '../shared/think-tags.js';

/** Providers document a base address that ends in a version, such as `/v1`. Any other is the endpoint itself. */
export function endpointOf(url: string): string {
  return url.replace(/^([^?#]*(?<!\/)\/v\d+)\/?(?=[?#]|$)/, '$1/chat/completions');
}

function contentOf({ url, mediaType, name }: FilePart): object {
  return mediaType.startsWith('image/')
    ? { type: 'image_url', image_url: { url } }
    : { type: 'file', file: { filename: name, file_data: url } };
}

interface Turn {
  readonly role: ChatActor;
  readonly text: string;
  readonly files: readonly FilePart[];
}

function turnOf(message: ChatMessage): Turn {
  const { actor: role } = message;
  if (role === 'assistant') return { role, text: withoutThoughts(textOf(message)), files: [] };
  return { role, text: textOf(message), files: partsOf(message).filter((part) => part?.type === 'file') };
}

/** The thread as the API takes it. Some models' templates refuse an empty message, or two of one role in a row. */
export function toOpenAiMessages(messages: readonly ChatMessage[]): object[] {
  const turns = wellFormedHistory(messages.map(turnOf), {
    mend: (turn) => (turn.text.trim() || turn.files.length ? turn : undefined),
    join: (earlier, { role, text, files }) =>
      earlier.role === role
        ? { role, text: [earlier.text, text].filter(Boolean).join('\n\n'), files: [...earlier.files, ...files] }
        : undefined,
  });
  return turns.map(({ role, text, files }) => ({
    role,
    content: files.length ? [...files.map(contentOf), ...(text ? [{ type: 'text', text }] : [])] : text,
  }));
}
