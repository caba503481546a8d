import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** Gives the path of the file for an ID. A real server would use its database, and check whose ID it is. */
export type FileFor = (id: string) => string;

/** An ID comes from the page, so only its hash is used in a file's name. */
export function filesIn(folder: string): FileFor {
  return (id) => {
    mkdirSync(folder, { recursive: true });
    return join(folder, createHash('sha256').update(id).digest('hex'));
  };
}
