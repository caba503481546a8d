import { formatSize } from '../../parts/file/describe.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import type { Arrival } from './draft-files.js';
import { attachmentDefaults, type AttachmentSettings } from './settings.js';

/** For files that the system gives no type, as Windows does with Markdown. */
const TYPES_BY_EXTENSION = new Map([
  ['csv', 'text/csv'],
  ['gif', 'image/gif'],
  ['heic', 'image/heic'],
  ['jpeg', 'image/jpeg'],
  ['jpg', 'image/jpeg'],
  ['json', 'application/json'],
  ['md', 'text/markdown'],
  ['pdf', 'application/pdf'],
  ['png', 'image/png'],
  ['txt', 'text/plain'],
  ['webp', 'image/webp'],
]);

export function mediaTypeOf({ type, name }: File): string {
  return type || (TYPES_BY_EXTENSION.get(/\.(\w+)$/.exec(name.toLowerCase())?.[1] ?? '') ?? 'application/octet-stream');
}

/** Follows the `accept` attribute of a file input, which browsers apply only to the picker, and only as a hint. */
function matches(file: File, pattern: string): boolean {
  if (pattern.startsWith('.')) return file.name.toLowerCase().endsWith(pattern);
  const type = mediaTypeOf(file).split(';')[0]!.trim();
  return pattern === '*/*' || (pattern.endsWith('/*') ? type.startsWith(pattern.slice(0, -1)) : type === pattern);
}

/** A removed or unreadable attribute gives the default, never no limit. */
export function limitOf(settings: AttachmentSettings, name: 'maxFiles' | 'maxFileSize'): number {
  const limit = Number(settings[name] ?? NaN);
  return limit >= 0 ? limit : attachmentDefaults[name];
}

/** Why a file cannot join the `count` that are already attached, or `undefined` if it can. */
export function refusalOf(file: File, { settings, folders }: Arrival, count: number, localizer: Localizer) {
  const { name } = file;
  const patterns = settings.accept?.toLowerCase().match(/[^\s,]+/g);
  const maxSize = limitOf(settings, 'maxFileSize');
  const max = limitOf(settings, 'maxFiles');
  if (folders?.includes(file)) return localizer.text('isFolder', { name });
  if (patterns && !patterns.some((pattern) => matches(file, pattern)))
    return localizer.text('wrongType', { name, accept: patterns.join(', ') });
  if (file.size > maxSize) return localizer.text('tooLarge', { name, size: formatSize(maxSize, localizer.lang) });
  return count >= max ? localizer.text('tooMany', { name, max }) : undefined;
}
