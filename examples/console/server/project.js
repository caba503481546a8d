// The project that the agent works on: a temporary copy of ../project, made at each start.

import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';

export const folder = mkdtempSync(join(tmpdir(), 'ghost-console-'));
cpSync(new URL('../project', import.meta.url), folder, { recursive: true });
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

/** Throws if the path leads out of the project. */
export function fileAt(path) {
  const file = resolve(folder, path);
  if (!file.startsWith(folder + sep)) throw new Error(`${path} is outside the project.`);
  return file;
}

export async function listFiles() {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/')).sort();
}
