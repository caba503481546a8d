import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entries, manifest, root, sourceFiles } from '../../../scripts/build/entries.mjs';

const read = (path: string) => readFileSync(join(root, path), 'utf8');

test('the generated files are current', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/generate.mjs', '--check'], {
    cwd: root,
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
}, 300_000);

test('every module at the top of src/, and every index there, is an entry', () => {
  // The second is the main entry's form for Node.
  const sources = [...entries().map(({ source }) => source), 'src/server.ts'];
  const expected = sourceFiles().filter((path) => /^src\/([^/]+|[^/]+\/index)\.ts$/.test(path));
  expect(expected.filter((path) => !sources.includes(path))).toEqual([]);
});

test('the source imports exactly the dependencies and the optional peers', () => {
  const imports = sourceFiles().flatMap((path) => [
    ...read(path).matchAll(/(?:^(?:import|export|\})[^'\n]*from |^import |import\()'((?:@[\w-]+\/)?\w[\w-]*)/gm),
  ]);
  const { dependencies, peerDependencies, peerDependenciesMeta } = manifest;
  expect(new Set(imports.map(([, name]) => name))).toEqual(
    new Set(Object.keys({ ...dependencies, ...peerDependencies })),
  );
  expect(Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta[name]?.optional)).toEqual([]);
});
