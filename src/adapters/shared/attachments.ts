import { refuse } from '../../../runtime/error.js';
import type { AttachmentConverter, ChatAttachment } from '../../../runtime/model/commands.js';
import type { FilePart } from '../../../runtime/model/parts.js';

/** A multiple of three, so that the pieces join with no padding between them. */
const PIECE_BYTES = 3 * 8192;

export type AddressedFile = FilePart & { readonly url: string };

async function dataUrlOf(file: Blob, mediaType: string): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let url = `data:${mediaType};base64,`;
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
