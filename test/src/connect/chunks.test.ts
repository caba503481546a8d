import { expect, test } from 'vitest';
import { withAllImports } from '../../../scripts/build/chunks.mjs';

test('a chunk of the bundle names what its imports need, so that no request waits for a second one', () => {
  const chunk = (fileName: string, ...imports: string[]) => ({ fileName, imports, code: '' });
  const chunks = withAllImports([
    { ...chunk('ghost.js'), isEntry: true },
    chunk('chunks/a.js', 'chunks/b.js'),
    chunk('chunks/b.js', 'chunks/c.js'),
    chunk('chunks/c.js', 'chunks/d.js', 'ghost.js'),
    chunk('chunks/d.js'),
  ]);
  expect(chunks.map(({ code }) => code)).toEqual([
    '',
    '\nimport"./c.js";\nimport"./d.js";',
    '\nimport"./d.js";',
    '',
    '',
  ]);
});
