import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportList } from '../../../scripts/generate/exports.mjs';

const current = exportList();
const read = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8').replaceAll('\r\n', '\n');

/** Each entry, and each of its names with the entry in front. */
function flatten(list: string): string[] {
  return list.split('\n\n').flatMap((section) => {
    const [entry, ...names] = section.trim().split('\n  ');
    return [entry, ...names.map((name) => `${entry}: ${name}`)];
  });
}

test('the entries export what exports.txt lists, which `npm run generate` updates', () => {
  expect(current).toBe(read('exports.txt'));
});

test('every entry and name that the manual of 0.1.0 shows is still exported, or has its upgrade step', () => {
  const exported = new Set(flatten(current));
  const gone = flatten(read('exports-0.1.0.txt')).filter((name) => !exported.has(name));
  expect(gone).toEqual(['@ghost-ui/core/branches', '@ghost-ui/core/branches: value branchPicker']);
  expect(read('../../../CHANGELOG.md')).toContain('`@ghost-ui/core/branches` is gone');
});
