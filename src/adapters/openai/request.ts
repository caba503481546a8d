import type { ChatMessage } from '../../../runtime/model/message.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { textOf } from '../local/parts.js';

/** Providers document a base address that ends in a version, such as `/v1`. Any other is the endpoint itself. */
export function endpointOf(url: string): string {
  return url.replace(/^([^?#]*(?<!\/)\/v\d+)\/?(?=[?#]|$)/, '$1/chat/completions');
}

function contentOf({ url, mediaType, name }: FilePart): object {
  return mediaType.startsWith('image/')
    ? { type: 'image_url', image_url: { url } }
    : { type: 'file', file: { filename: name, file_data: url } };
}

/** The thread as the API takes it. A reply that failed before its first word is left out, as servers refuse it. */
export function toOpenAiMessages(messages: readonly ChatMessage[]): object[] {
  return messages.flatMap((message): object[] => {
    const text = textOf(message);
    const files = partsOf(message).filter(
      (part): part is FilePart => part?.type === 'file' && message.actor === 'user',
    );
    if (!files.length) return text ? [{ role: message.actor, content: text }] : [];
    return [{ role: 'user', content: [...files.map(contentOf), ...(text ? [{ type: 'text', text }] : [])] }];
  });
}
