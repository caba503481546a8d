import { parsePatch, type StructuredPatch } from 'diff';
import type { DiffLine, FileLine } from './model.js';

/** A longer line is not taken for a header, and so is shown as text. */
export const MAX_HEADER_LINE = 1000;

const FIRST_LINE = /^(diff --git |Index: )/;
const GIT_LINE =
  /^(index |(old|new|new file|deleted file) mode |(dis)?similarity index |(rename|copy) (from|to) |Binary files |={10})/;
const MAX_GIT_LINES = 10;
const NO_FILE = '/dev/null';

/** The lines of a header that the view has no need to show. */
const ROUTINE = /^(index [\da-f.,]+( \d+)?|(new|deleted) file mode 100644|(dis)?similarity index \d+%|=+)$/;
/** What stands before and after the names in the other lines. */
const AROUND_NAMES = /^(diff --git|Index:|---|\+\+\+|(rename|copy) (from|to)|Binary files)|\t[\d :.+-]*$/g;

export function isNamePair(lines: readonly string[], at: number): boolean {
  return !!lines[at]?.startsWith('--- ') && !!lines[at + 1]?.startsWith('+++ ');
}

/** The lines of the file header that starts at `start`, if one does. */
function headerAt(lines: readonly string[], start: number): string[] {
  let end = start;
  if (FIRST_LINE.test(lines[start]!)) end++;
  while (end > start && end - start < MAX_GIT_LINES && GIT_LINE.test(lines[end] ?? '')) end++;
  if (isNamePair(lines, end)) end += 2;
  const header = lines.slice(start, end).map((line) => line.replace(/\r$/, ''));
  return header.some((line) => line.length > MAX_HEADER_LINE) ? [] : header;
}

function fileOf(patch: StructuredPatch): FileLine {
  const { oldFileName = patch.index ?? '', newFileName = oldFileName, isBinary } = patch;
  const hasPrefixes = /^(a\/|\/dev\/null$)/.test(oldFileName) && /^(b\/|\/dev\/null$)/.test(newFileName);
  const [oldName, name] = [oldFileName, newFileName].map((name) =>
    hasPrefixes && name !== NO_FILE ? name.slice(2) : name,
  ) as [string, string];
  if (patch.isDelete || name === NO_FILE) return { kind: 'file', name: oldName, change: 'diffDeleted', isBinary };
  if (patch.isCreate || oldName === NO_FILE) return { kind: 'file', name, change: 'diffCreated', isBinary };
  const change = patch.isRename ? 'diffRenamed' : patch.isCopy ? 'diffCopied' : undefined;
  return { kind: 'file', name, oldName: oldName === name ? undefined : oldName, change, isBinary };
}

/** Whether the file's row says all that a line of its header does. */
function isCovered(line: string, { name, oldName = name }: FileLine): boolean {
  const rest = line.replace(AROUND_NAMES, '');
  const names = ['', 'a/', 'b/'].flatMap((prefix) => [prefix + name, prefix + oldName]).concat(NO_FILE);
  const isPair = (one: string) =>
    names.some((other) => [` ${one} ${other}`, ` ${one} and ${other} differ`].includes(rest));
  return ROUTINE.test(line) || names.some((one) => rest === ` ${one}` || isPair(one));
}

/** Reads the file header at `start`. A line of it that says more than the file's row, such as a new mode, is kept as text. */
export function readFileHeader(
  lines: readonly string[],
  start: number,
): { length: number; read: DiffLine[] } | undefined {
  const header = headerAt(lines, start);
  if (!header.length) return undefined;
  try {
    const file = fileOf(parsePatch(header.join('\n'))[0]!);
    const notes = header.filter((line) => !isCovered(line, file)).map((text) => ({ kind: 'note', text }) as const);
    return file.name ? { length: header.length, read: [file, ...notes] } : undefined;
  } catch {
    return undefined;
  }
}
