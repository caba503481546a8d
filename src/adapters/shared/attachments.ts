import type { AddressedFile } from '../../../runtime/conversation/driver.js';
import { createInlineConverter, dataUrl } from '../../../runtime/conversation/files.js';
import type { AttachmentConverter } from '../../../runtime/model/commands.js';
import type { FileOptions } from './options.js';

export { createInlineConverter, dataUrl, type AddressedFile };

/** The bytes of a `data:` URL. Any other address has none. */
export function base64In(url: string): string | undefined {
  return /^data:[^,]*;base64,/.test(url) ? url.slice(url.indexOf(',') + 1) : undefined;
}

export function mediaKindOf(mediaType: string): 'image' | 'audio' | 'video' | undefined {
  return (['image', 'audio', 'video'] as const).find((kind) => mediaType.startsWith(`${kind}/`));
}

/** The host's own converter wins over inlining. */
export function converterFor(
  { attachments, inlineFiles }: FileOptions & { readonly attachments?: AttachmentConverter },
  send: Parameters<typeof createInlineConverter>[0],
): AttachmentConverter | undefined {
  return attachments ?? (inlineFiles ? createInlineConverter(send) : undefined);
}
