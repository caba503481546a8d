import { refuse } from '../../../runtime/error.js';
import type { AttachmentConverter, ChatAttachment } from '../../../runtime/model/commands.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import type { FileOptions } from './options.js';

/** A multiple of three, so that the pieces join with no padding between them. */
const PIECE_BYTES = 3 * 8192;

export type AddressedFile = FilePart & { readonly url: string };

export function dataUrl(mediaType: string, base64: string): string {
  return `data:${mediaType};base64,${base64}`;
}

/** The bytes of a `data:` URL. Any other address has none. */
export function base64In(url: string): string | undefined {
  return /^data:[^,]*;base64,/.test(url) ? url.slice(url.indexOf(',') + 1) : undefined;
}

export function mediaKindOf(mediaType: string): 'image' | 'audio' | 'video' | undefined {
  return (['image', 'audio', 'video'] as const).find((kind) => mediaType.startsWith(`${kind}/`));
}

async function dataUrlOf(file: Blob, mediaType: string): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let url = dataUrl(mediaType, '');
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    url += btoa(String.fromCharCode(...bytes.subarray(start, start + PIECE_BYTES)));
  }
  return url;
}

async function fileOf({ id, name, mediaType: given, file, url }: ChatAttachment): Promise<AddressedFile> {
  const mediaType = given || 'application/octet-stream';
  if (!url && !file) refuse('invalid', `${name} has no content. Give the attachment a file or a url.`);
  return { type: 'file', id, name, mediaType, size: file?.size, url: url || (await dataUrlOf(file!, mediaType)) };
}

/** Sends each attachment by its `url`, or else byte for byte as a `data:` URL. */
export function createInlineConverter(
  send: (text: string, files: readonly AddressedFile[]) => unknown,
): AttachmentConverter {
  return {
    async send({ text, attachments }, context) {
      const files = await Promise.all(attachments.map(fileOf));
      context.assertCurrent();
      await send(text, files);
    },
  };
}

/** The host's own converter wins over inlining. */
export function converterFor(
  { attachments, inlineFiles }: FileOptions & { readonly attachments?: AttachmentConverter },
  send: Parameters<typeof createInlineConverter>[0],
): AttachmentConverter | undefined {
  return attachments ?? (inlineFiles ? createInlineConverter(send) : undefined);
}
