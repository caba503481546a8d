import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { contents } from '../../scripts/generate/contents.mjs';
import { brokenLinks, FENCE, markdownUnder } from './markdown.js';

const CODE = /^(ts|tsx|js|jsx|html|vue|svelte|css|python)$/;
const pages = ['README.md', ...markdownUnder('docs')];
// `npm run generate -- --check` compares the declarations on these pages with the source.
const isGenerated = (page) => page.startsWith(join('docs', 'reference', 'types'));

it.each(pages.filter((page) => !isGenerated(page)))(
  '%s shows as code only files that tests run, exactly as they are',
  (page) => {
    const examples = [...readFileSync(page, 'utf8').matchAll(FENCE)].filter(
      ([, file, , language]) => file || CODE.test(language),
    );
    expect(examples.map(([, file, , , code]) => [file, code])).toEqual(
      examples.map(([, file]) => [file, file ? readFileSync(file, 'utf8') : 'an example marker']),
    );
  },
);

it.each([...pages, 'CHANGELOG.md', 'llms.txt'])('%s links only to what exists', (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

it("lists each page once in the manual's contents, which the site's sidebar and llms.txt are made from", () => {
  const listed = contents().flatMap(({ pages }) => pages.map(({ path }) => join('docs', path)));
  expect([join('docs', 'README.md'), ...listed].sort()).toEqual(markdownUnder('docs').sort());
});
