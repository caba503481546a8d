import { formatSize } from '../../parts/file/describe.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import type { Arrival } from './draft-files.js';
import { declaredTypeOf } from './media-type.js';
import { attachmentDefaults, type AttachmentSettings } from './settings.js';

/** Follows the `accept` attribute of a file input, which browsers apply only to the picker, and only as a hint. */
function matches(file: File, given: File, pattern: string): boolean {
  if (pattern.startsWith('.')) return file.name.toLowerCase().endsWith(pattern);
  if (pattern.endsWith('/*')) return pattern === '*/*' || declaredTypeOf(file).startsWith(pattern.slice(0, -1));
  // A page that names `application/x-sh` means the files that the system calls so, although they are text.
  return [file, given].some((each) => declaredTypeOf(each).split(';')[0]!.trim() === pattern);
}

/** A removed or unreadable attribute gives the default, never no limit. */
export function limitOf(settings: AttachmentSettings, name: 'maxFiles' | 'maxFileSize'): number {
  const limit = Number(settings[name] ?? NaN);
  return limit >= 0 ? limit : attachmentDefaults[name];
}

/** Why the arrival's file at `index` cannot join the `count` that are already attached, or `undefined` if it can. */
export function refusalOf(arrival: Arrival, index: number, count: number, localizer: Localizer) {
  const { settings, folders, files, typedFiles = files } = arrival;
  const given = files[index]!;
  const file = typedFiles[index]!;
  const { name } = file;
  const patterns = settings.accept?.toLowerCase().match(/[^\s,]+/g);
  const maxSize = limitOf(settings, 'maxFileSize');
  const max = limitOf(settings, 'maxFiles');
  if (folders?.includes(given)) return localizer.text('isFolder', { name });
  if (!file.size) return localizer.text('emptyFile', { name });
  if (patterns && !patterns.some((pattern) => matches(file, given, pattern)))
    return localizer.text('wrongType', { name, accept: patterns.join(', ') });
  if (file.size > maxSize) return localizer.text('tooLarge', { name, size: formatSize(maxSize, localizer.lang) });
  return count >= max ? localizer.text('tooMany', { name, max }) : undefined;
}
