import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { anchorOf } from '../../scripts/generate/contents.mjs';

/** A fenced block: the file that it is a copy of, its marks, its language and its code. */
export const FENCE = /(?:<!-- example: (\S+) -->\s*)?^(`{3,})(\w*)\n([^]*?)^\2$/gm;

export const markdownUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, String(name)))
    .filter((path) => path.endsWith('.md'));

const proseOf = (page) => readFileSync(page, 'utf8').replace(FENCE, '');
const anchorsOf = (page) => [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));

/** A page's relative links, each with the path and the anchor that it leads to. */
export function linksOf(page) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);
  return [...links].map(([text, file, anchor]) => ({ text, anchor, path: file ? join(dirname(page), file) : page }));
}

export function brokenLinks(page) {
  const anchors = new Map();
  function leadsSomewhere({ path, anchor }) {
    if (!existsSync(path)) return false;
    if (anchor && !anchors.has(path)) anchors.set(path, anchorsOf(path));
    return !anchor || anchors.get(path).includes(anchor);
  }
  return linksOf(page).flatMap((link) => (leadsSomewhere(link) ? [] : `${page}: ${link.text}`));
}
