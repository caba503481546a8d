import { isRecord } from '../../../runtime/equal.js';

// The names that tools commonly give to the same thing.

export const PATH = ['path', 'filePath', 'file_path', 'file', 'filename', 'fileName', 'file_name'];
export const COMMAND = ['command', 'cmd'];
export const QUERY = ['query', 'pattern', 'q'];

/** The first of these fields of `value` that holds text. */
export function textIn(value: unknown, names: readonly string[]): string | undefined {
  if (!isRecord(value)) return undefined;
  return names.map((name) => value[name]).find((field) => typeof field === 'string');
}
