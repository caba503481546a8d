import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { brokenLinks, linksOf, markdownUnder } from '../../docs/markdown.js';
import { pack, run, useScratchFolder } from '../package/install.js';

const scratch = useScratchFolder();
const unpacked = join(scratch, 'package');

beforeAll(async () => void (await run(scratch, 'tar', '-xzf', await pack(scratch))));

test('llms.txt leads to every page of the manual in the tarball', () => {
  const index = join(unpacked, 'llms.txt');
  expect(brokenLinks(index)).toEqual([]);
  const linked = linksOf(index).map(({ path }) => relative(unpacked, path));
  expect(markdownUnder('docs').filter((page) => !linked.includes(page))).toEqual([join('docs', 'README.md')]);
});

test('each relative link of a shipped page stays in the tarball', () => {
  const pages = markdownUnder(unpacked);
  expect(pages).toContain(join(unpacked, 'docs/tutorial.md'));
  expect(pages.flatMap(brokenLinks)).toEqual([]);
});

test('the examples are shipped without what installing or running them leaves behind', () => {
  const files = readdirSync(join(unpacked, 'examples'), { recursive: true }).map(String);
  expect(files.filter((path) => /node_modules|package-lock|(^|[\\/])(\.|dist\b)/.test(path))).toEqual([]);
});
