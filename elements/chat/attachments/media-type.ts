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

/** Types that are right for a file even if its bytes read as text. */
const TRUSTED_TYPE = /^(text\/(?!vnd\.)|image\/|message\/|application\/(json|xml|pdf|rtf|postscript)\b)/;
const SAMPLE_BYTES = 4096;

function typeByExtension({ name }: File): string | undefined {
  return TYPES_BY_EXTENSION.get(/\.(\w+)$/.exec(name.toLowerCase())?.[1] ?? '');
}

/** The type that the system or the file's name gives. */
export function declaredTypeOf(file: File): string {
  return file.type || (typeByExtension(file) ?? 'application/octet-stream');
}

/** A system types a file by its extension alone, so it calls `app.ts` a video and has no type for `Makefile`. */
export function mayBeText(file: File): boolean {
  return !TRUSTED_TYPE.test(declaredTypeOf(file));
}

/** Whether the file starts as UTF-8, with no control character but white space and the escape of a coloured log. */
async function startsAsText(file: File): Promise<boolean> {
  try {
    const sample = await file.slice(0, SAMPLE_BYTES).arrayBuffer();
    // `stream` allows a character that the end of the sample cuts in two.
    const text = new TextDecoder('utf-8', { fatal: true }).decode(sample, { stream: file.size > SAMPLE_BYTES });
    return !/[\0-\x08\x0e-\x1a\x1c-\x1f]/.test(text);
  } catch {
    return false;
  }
}

/** The same bytes under a text type, if they are text. Otherwise the file itself. */
export async function withTextType(file: File): Promise<File> {
  if (!mayBeText(file) || !(await startsAsText(file))) return file;
  const known = typeByExtension(file);
  const type = known?.startsWith('text/') ? known : 'text/plain';
  return new File([file], file.name, { type, lastModified: file.lastModified });
}
