import { expect } from '@open-wc/testing';
import { safeHref } from '../../../elements/shared/base/url.js';
import { rootOf, set, show, specExamples, textOf } from './support.js';

const KEPT = ['href', 'src', 'alt', 'title', 'start'];
const BLOCKS = 'p|ul|ol|li|blockquote|pre|hr|h\\d';
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** Examples whose expected output passes raw HTML through. */
const RAW_HTML = new Set([
  ...[21, 31, ...range(148, 191), 201, 308, 309, 344, 475, 476, 477, 491, 494, 524, 536],
  ...[...range(613, 617), 623, ...range(625, 631), 642, 643],
]);
/** Examples of addresses that CommonMark leaves as text and GFM links. */
const BARE_ADDRESSES = new Set([602, 608, 611, 612]);

const address = (text) => decodeURI(new URL(text, document.baseURI).href.replace(/%(?![\da-f]{2})/gi, '%25'));

/** Brings both sides to one form, in which a newline in a paragraph is a line break. */
function canonical(node, inCode = false) {
  if (node.nodeType === Node.TEXT_NODE) return inCode ? node.data.replaceAll('\n', '␤') : node.data;
  const tag = node.localName;
  if (node.matches('.code-header')) return '';
  if (tag === 'br') return '\n';
  let inner = [...node.childNodes].map((child) => canonical(child, inCode || tag === 'pre')).join('');
  if (/^(div|span|body)$/.test(tag)) return inner;
  const href = node.getAttribute('href');
  if (href !== null && safeHref(href) === undefined) return href.endsWith(inner) ? `<${inner}>` : inner;
  if (inCode && !node.closest('.root')) inner = /(^|␤)␤$/.test(inner) ? inner : inner.replace(/␤$/, '');
  const attributes = [...KEPT, ...(inCode ? ['class'] : [])]
    .filter((name) => node.hasAttribute(name))
    .map((name) => ` ${name}="${/href|src/.test(name) ? address(node.getAttribute(name)) : node.getAttribute(name)}"`);
  return `<${tag}${attributes.join('')}>${inner}</${tag}>`;
}

const tidy = (html) => html.replace(new RegExp(`\\n*(</?(?:${BLOCKS})\\b[^>]*>)\\n*`, 'g'), '$1');

describe('the CommonMark examples', () => {
  let examples;
  before(async () => (examples = await specExamples()));

  it('come out as specified, apart from the departures', async () => {
    expect(examples).to.have.length(652);
    // Only relative images are allowed, so that nothing leaves the test server.
    const element = await show('', { markdownFeatures: '', allowImage: (url) => url.startsWith(location.origin) });
    const failures = [];
    for (const { number, markdown, html } of examples) {
      if (RAW_HTML.has(number) || BARE_ADDRESSES.has(number)) continue;
      await set(element, { text: markdown });
      const expected = new DOMParser().parseFromString(html.replaceAll('<br />\n', '<br />'), 'text/html').body;
      const [got, wanted] = [rootOf(element), expected].map((root) => tidy(canonical(root)));
      if (got !== wanted) failures.push(`${number} ${JSON.stringify([markdown, got, wanted])}`);
    }
    expect(failures.join('\n')).to.equal('');
  });

  it('show raw HTML as typed', async () => {
    const element = await show('', { markdownFeatures: '' });
    for (const { number, markdown } of examples.filter(({ number }) => RAW_HTML.has(number))) {
      await set(element, { text: markdown });
      for (const [tag] of markdown.matchAll(/<\/?[a-z][a-z\d]*>/gi))
        expect(textOf(element), `${number}`).to.contain(tag);
      for (const made of rootOf(element).querySelectorAll(':not(.code-block, .code-block *)')) {
        expect(made.localName, `${number}`).to.match(/^(p|br|em|strong|code|a|ul|li|blockquote|h\d)$/);
      }
    }
  });

  it('link the bare addresses that GFM links', async () => {
    const element = await show('');
    for (const number of BARE_ADDRESSES) {
      await set(element, { text: examples[number - 1].markdown });
      expect(rootOf(element).querySelectorAll('a[href]'), `${number}`).to.have.length(1);
    }
  });
});
