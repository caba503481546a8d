import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';

const pages = [
  'README.md',
  ...readdirSync('docs', { recursive: true }).map((name) => join('docs', String(name))),
].filter((path) => path.endsWith('.md'));
const FENCE = /(?:<!-- example: (\S+) -->\s*)?^(`{3,})(\w*)\n([^]*?)^\2$/gm;
const CODE = /^(ts|tsx|js|jsx|html|vue|svelte|css)$/;

/** The anchors that a page's headings get. */
const anchorsOf = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(pages)('%s', (page) => {
  const text = readFileSync(page, 'utf8');

  it('shows as code only files that tests run, exactly as they are', () => {
    const examples = [...text.matchAll(FENCE)].filter(([, file, , language]) => file || CODE.test(language));
    expect(examples.map(([, file, , , code]) => [file, code])).toEqual(
      examples.map(([, file]) => [file, file ? readFileSync(file, 'utf8') : 'an example marker']),
    );
  });

  it('links only to what exists', () => {
    const links = [
      ...text
        .replace(FENCE, '')
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ];
    const broken = links.filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
