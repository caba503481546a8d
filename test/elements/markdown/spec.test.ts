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
/** Examples where the dialect of models departs from CommonMark, each with its reason and what is drawn. */
const DEPARTURES = {
  132: ['code that starts left of its fence keeps its shape', '<pre><code>aaa␤  aaa␤aaa</code></pre>'],
  134: ['an indented fence is a fence', '<pre><code>aaa</code></pre>'],
  238: ['an indented bullet is a bullet', '<blockquote><p>foo</p><ul><li>bar</li></ul></blockquote>'],
  257: ['text with too few spaces stays in its item', '<ul><li><p>one</p><p>two</p></li></ul>'],
  265: ['a number above 999 starts no list', '<p>123456789. ok</p>'],
  276: ['text with too few spaces stays in its item', '<ul><li><p>foo</p><p>bar</p></li></ul>'],
  289: ['an indented list is a list', '<ol><li><p>A paragraph'],
  295: ['one space nests a bullet', '<ul><li>foo<ul><li>bar<ul><li>baz<ul>'],
  297: ['bullets nest under a number', '<ol start="10"><li>foo<ul><li>bar</li></ul></li></ol>'],
  310: ['one space nests a bullet', '<ul><li>a<ul><li>b<ul><li>c<ul><li>d</li></ul></li><li>e</li></ul></li><li>f'],
  312: ['one space nests a bullet', '<ul><li>a<ul><li>b<ul><li>c<ul><li>d<ul><li>e</li>'],
  313: ['an indented item is an item', '<ol><li><p>a</p></li><li><p>b</p></li><li><p>c</p></li></ol>'],
  355: ['a star inside a word is a product', '<p>foo*bar*</p>'],
  356: ['a star between numbers is a product', '<p>5*6*78</p>'],
  429: ['a star inside a word is a product', '<p><strong>foo*bar*baz</strong></p>'],
};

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
      const isRight = number in DEPARTURES ? got !== wanted && got.startsWith(DEPARTURES[number][1]) : got === wanted;
      if (!isRight) failures.push(`${number} ${JSON.stringify([markdown, got, wanted])}`);
    }
    expect(failures.join('\n')).to.equal('');
  });

  it('show raw HTML as typed, apart from the harmless pairs', async () => {
    const element = await show('', { markdownFeatures: '' });
    for (const { number, markdown } of examples.filter(({ number }) => RAW_HTML.has(number))) {
      await set(element, { text: markdown });
      for (const [tag] of markdown.matchAll(/<\/?(?!em>)[a-z][a-z\d]*>/gi))
        expect(textOf(element), `${number}`).to.contain(tag);
      for (const made of rootOf(element).querySelectorAll(':not(.code-block, .code-block *)')) {
        expect(made.localName, `${number}`).to.match(/^(p|br|span|em|strong|code|a|ul|li|blockquote|h\d)$/);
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
