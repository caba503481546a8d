import { refuse } from '../error.js';
import { mentionsField, mentionsIn, mentionsOf } from '../mentions.js';
import type { AttachmentConverter, ChatAttachment, EditRequest } from '../model/commands.js';
import type { Mention } from '../model/mentions.js';
import type { ChatMessage } from '../model/message.js';
import { findMessage, partsOf, textOf } from '../transcript.js';
import type { AddressedFile, MessageContent, NewMessage } from './driver.js';
import type { Fields } from './options.js';

/** A multiple of three, so that the pieces join with no padding between them. */
const PIECE_BYTES = 3 * 8192;

export function dataUrl(mediaType: string, base64: string): string {
  return `data:${mediaType};base64,${base64}`;
}

async function dataUrlOf(file: Blob, mediaType: string): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let url = dataUrl(mediaType, '');
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    url += btoa(String.fromCharCode(...bytes.subarray(start, start + PIECE_BYTES)));
  }
  return url;
}

/** A server cannot resolve an address that is relative to the page. */
function absolute(url: string): string {
  const base = globalThis.document?.baseURI;
  return base && !URL.canParse(url) ? new URL(url, base).href : url;
}

async function fileOf({ id, name, mediaType: given, file, url }: ChatAttachment): Promise<AddressedFile> {
  const mediaType = given || 'application/octet-stream';
  if (!url && !file) refuse('invalid', `${name} has no content. Give the attachment a file or a url.`);
  return {
    type: 'file',
    id,
    name,
    mediaType,
    size: file?.size,
    url: url ? absolute(url) : await dataUrlOf(file!, mediaType),
  };
}

/** Sends each attachment by its `url`, or else byte for byte as a `data:` URL. */
export function createInlineConverter(
  send: (text: string, files: readonly AddressedFile[], fields?: Fields, mentions?: readonly Mention[]) => unknown,
): AttachmentConverter {
  return {
    async send({ text, attachments, fields, mentions }, context) {
      const files = await Promise.all(attachments.map(fileOf));
      context.assertCurrent();
      if (mentions) await send(text, files, fields, mentions);
      else await (fields ? send(text, files, fields) : send(text, files));
    },
  };
}

/** What it takes to send a message again, or `undefined` if the backend has not given back one of its files. */
export function contentOf(message: ChatMessage, removedFiles: readonly number[] = []): MessageContent | undefined {
  const files = partsOf(message)
    .filter((part) => part.type === 'file')
    .filter((_, index) => !removedFiles.includes(index));
  if (!files.every((file): file is AddressedFile => !!file.url)) return undefined;
  return { text: textOf(message), files, ...mentionsField(mentionsOf(message)) };
}

/** The content of a message after an edit, which keeps the files that the reader did not remove. */
export function editedContent(
  messages: readonly ChatMessage[],
  { messageId, text, mentions, removedFiles }: EditRequest,
): MessageContent {
  const message = findMessage(messages, messageId) ?? refuse('stale', 'That message is gone. Use the latest snapshot.');
  const content = contentOf(message, removedFiles);
  return content
    ? { text, files: content.files, ...mentionsField(mentionsIn(text, mentions ?? content.mentions)) }
    : refuse('invalid', 'A file of this message cannot be sent again. Remove it first.');
}

export function userMessage(id: string, { text, files, mentions }: MessageContent): NewMessage {
  return { id, actor: 'user', parts: text ? [...files, { type: 'text', text, ...mentionsField(mentions) }] : files };
}
