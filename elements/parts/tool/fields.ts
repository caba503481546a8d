import { isRecord } from '../../../runtime/equal.js';

// The names that tools commonly give to the same thing.

export const PATH = ['path', 'filePath', 'file_path', 'file', 'filename', 'fileName', 'file_name'];
export const COMMAND = ['command', 'cmd'];
export const QUERY = ['query', 'pattern', 'q'];

/** Whether these fields of `value` hold more than one text, so that nothing tells which of them the tool reads. */
export function isAmbiguous(value: unknown, names: readonly string[]): boolean {
  return new Set(names.flatMap((name) => textIn(value, [name]) ?? [])).size > 1;
}

/** The first of these fields of `value` that holds text. */
export function textIn(value: unknown, names: readonly string[]): string | undefined {
  if (!isRecord(value)) return undefined;
  return names.map((name) => value[name]).find((field) => typeof field === 'string');
}
