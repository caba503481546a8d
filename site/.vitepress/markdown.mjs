// Plugins for markdown-it. The pages are written to be read as plain files, and these adapt them to the site.
import { posix } from 'node:path';

/** Replaces `<!-- live: TAG / STATE -->`, which a plain file does not show, with that state of the gallery. */
export function liveExamples(markdown) {
  markdown.core.ruler.push('live-examples', ({ tokens }) => {
    for (const token of tokens) {
      const [, tag, state] = (token.type === 'html_block' && /^<!-- live: (\S+) \/ (.+) -->/.exec(token.content)) || [];
      if (tag) token.content = `<LiveExample tag="${tag}" state="${markdown.utils.escapeHtml(state)}" />\n`;
    }
  });
}

/** A folder's README is its index. A file outside `docs/` is not on the site, so its link becomes its path in the package. */
export function plainFileLinks(markdown) {
  markdown.core.ruler.push('plain-file-links', ({ tokens, env }) => {
    const inlines = tokens.flatMap(({ children }) => children ?? []);
    for (const [index, link] of inlines.entries()) {
      const href = link.type === 'link_open' && link.attrGet('href');
      if (!href || /^(\w+:|#)/.test(href)) continue;
      const path = posix.join('docs', posix.dirname(env.relativePath), href);
      if (path.startsWith('docs/')) {
        link.attrSet('href', href.replace('README.md', 'index.md'));
        continue;
      }
      const end = inlines.slice(index).find(({ type }) => type === 'link_close');
      Object.assign(link, { type: 'html_inline', content: '' });
      Object.assign(end, { type: 'html_inline', content: ` (<code>${markdown.utils.escapeHtml(path)}</code>)` });
    }
  });
}
