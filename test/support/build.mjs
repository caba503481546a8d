import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/build/entries.mjs';

const FOLDERS = ['runtime', 'elements', 'src', 'scripts'];
const FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Folders count too, because the removal of a file changes only its folder. */
function isBuilt() {
  const inside = (folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));
  // The build writes Angular's files last.
  const builtAt = changedAt('dist/src/angular/directives.js');
  return [...FILES, ...FOLDERS, ...FOLDERS.flatMap(inside)].every((path) => changedAt(path) < builtAt);
}

/** Builds dist/, unless it is newer than all that it is made from. */
export async function build() {
  if (!isBuilt()) await promisify(execFile)(process.execPath, ['scripts/build.mjs'], { cwd: root });
}
