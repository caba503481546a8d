import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../build/entries.mjs';

/** The anchor that GitHub gives a heading. The site uses it too, so that one link works in both. */
export const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/** The manual's pages in reading order, as `docs/README.md` lists them under its headings. Paths are from `docs/`. */
export function contents() {
  const [, ...sections] = readFileSync(join(root, 'docs/README.md'), 'utf8').split(/^## /m);
  return sections.map((section) => ({
    title: section.split(/\r?\n/, 1)[0],
    pages: [...section.matchAll(/\[([^\]]+)\]\((\w[\w/-]*\.md)\)/g)].map(([, title, path]) => ({ title, path })),
  }));
}
