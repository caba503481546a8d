import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** The files under `folder`, as paths from it with forward slashes. */
export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
    .map((path) => path.replaceAll('\\', '/'))
    .sort();
}

/** Every module of the package, from the root. `src/cdn` is bundled instead. */
export function sourceFiles() {
  return ['runtime', 'elements', 'src']
    .flatMap((folder) => filesUnder(join(root, folder)).map((path) => `${folder}/${path}`))
    .filter((path) => /(?<!\.d)\.ts$/.test(path) && !path.startsWith('src/cdn/'));
}

/** Each specifier that users can import, with its source file. Patterns in `exports` are expanded. */
export function entries() {
  const found = [];
  for (const [subpath, conditions] of Object.entries(manifest.exports)) {
    const target = conditions?.default ?? conditions;
    if (!/^\.\/dist\/(src|elements)\/.*\.js$/.test(target)) continue;
    const [before, after] = target.replace('./dist/', '').replace(/js$/, 'ts').split('*');
    if (after === undefined) {
      if (existsSync(join(root, before))) found.push([subpath, before]);
      continue;
    }
    for (const file of sourceFiles()) {
      const name = file.slice(before.length, -after.length);
      const exact = subpath.replace('*', name);
      if (file === before + name + after && !name.includes('/') && !(exact in manifest.exports))
        found.push([exact, file]);
    }
  }
  return found.map(([subpath, source]) => ({ subpath, specifier: manifest.name + subpath.slice(1), source }));
}
