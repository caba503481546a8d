import { isRecord } from '../../../runtime/equal.js';
import { createId } from '../../../runtime/id.js';

/** A value as text, in which each file is named by its ID. */
export interface Encoded {
  readonly json: string;
  readonly files: ReadonlyMap<string, File>;
}

const fileIds = new WeakMap<File, string>();

/** Encodes JSON data that may also hold files and maps. */
export function encode(value: unknown): Encoded | undefined {
  if (value === undefined) return undefined;
  const files = new Map<string, File>();
  const json = JSON.stringify(value, (_name, item: unknown) => {
    if (item instanceof Map) return { $ghostMap: [...item] };
    if (!(item instanceof File)) return item;
    const id = fileIds.get(item) ?? createId();
    fileIds.set(item, id);
    files.set(id, item);
    return { $ghostFile: id };
  });
  return { json, files };
}

/** A file that is not among `files` comes back as `null`. */
export function decode({ json, files }: Encoded): unknown {
  for (const [id, file] of files) fileIds.set(file, id);
  return JSON.parse(json, (_name, item: unknown) => {
    if (!isRecord(item)) return item;
    if (Array.isArray(item.$ghostMap)) return new Map(item.$ghostMap as [unknown, unknown][]);
    return typeof item.$ghostFile === 'string' ? (files.get(item.$ghostFile) ?? null) : item;
  });
}
