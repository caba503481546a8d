import { expect } from '@open-wc/testing';
import cases from './cases.json';
import { all, outline, set, show, stream, textOf } from './support.js';

function verify(element, { textIncludes = [], textExcludes = [], present = [], selectors = {} }) {
  for (const selector of present) expect(all(element, selector), selector).not.to.have.length(0);
  for (const text of textIncludes) expect(textOf(element)).to.contain(text);
  for (const text of textExcludes) expect(textOf(element)).not.to.contain(text);
  for (const [selector, count] of Object.entries(selectors))
    expect(all(element, selector), selector).to.have.length(count);
}

describe('faults known from other chat interfaces', () => {
  for (const { id, input, expect: description, check, midStream = [] } of cases) {
    it(`${id}: ${description}`, async () => {
      verify(await show(input), check);
      const element = await show('');
      for (const step of midStream) {
        stream(element, input.slice(0, step.upTo));
        verify(element, step.check);
      }
      stream(element, input);
      await set(element, { streaming: false });
      verify(element, check);
    });
  }
});

describe('in the middle of a stream', () => {
  const SHOWN = {
    'a **b': '<p>a <strong>b</strong></p>',
    'a **b*': '<p>a <strong>b</strong></p>',
    'a ***b c': '<p>a <em><strong>b c</strong></em></p>',
    'a ~~b': '<p>a <del>b</del></p>',
    'a **b `c': '<p>a <strong>b <code>c</code></strong></p>',
    '是**「青': '<p>是<strong>「青</strong></p>',
    'a [b **c': '<p>a b <strong>c</strong></p>',
    'a [b](https://exa': '<p>a b</p>',
    'a ![b](https://exa': '<p>a </p>',
    'see https://exa': '<p>see https://exa</p>',
    'a \\(x^': '<p>a </p>',
    'a\n\n$$\nx^2': '<p>a</p>',
    'a\n-': '<p>a</p>',
    'a\n\n12': '<p>a</p>',
    'a\n``': '<p>a</p>',
    '```\na\n``': '<pre><code>a</code></pre>',
    '```\na\n- ': '<pre><code>a\n- </code></pre>',
    'a\n| b | c |\n| - | :': '<p>a</p>',
    '| b | c |\n|-|-|\n| **d':
      '<table><tr><th>b</th><th>c</th></tr><tr><td><strong>d</strong></td><td></td></tr></table>',
    'a\n\n[b]: https://exa': '<p>a</p>',
    'a[^1] b': '<p>a<sup><a>1</a></sup> b</p>',
    'a \ud83d': '<p>a </p>',
    'a &am': '<p>a </p>',
    'a\n\n$$\nx\n\n': '<p>a</p>',
    'a\n\n\\begin{align}\nx &= 1': '<p>a</p>',
    'a \\boxed{\\frac{1}{2}': '<p>a </p>',
    'a $ x = \\fr': '<p>a </p>',
    'a\n\n```math\nx^': '<p>a</p>',
    '|a|b|\n|-|-|\n| c | $P(X|Y': '<table><tr><th>a</th><th>b</th></tr><tr><td>c</td><td></td></tr></table>',
    '|a|b|\n|-|-|\n| `c|d': '<table><tr><th>a</th><th>b</th></tr><tr><td><code>c</code></td><td></td></tr></table>',
    'a\n\n> [!WARN': '<p>a</p>',
    'a <kbd>Ct': '<p>a <kbd>Ct</kbd></p>',
    'a <kbd>Ctrl</k': '<p>a <kbd>Ctrl</kbd></p>',
    '<details>\n<summary>Sho': '<details></details>',
    '<details>\n<summary>Show</summary>\n\nLima': '<details><summary>Show</summary><p>Lima</p></details>',
  };
  for (const [text, html] of Object.entries(SHOWN)) {
    it(`completes or holds back ${JSON.stringify(text)}`, async () => {
      expect(outline(await show(text, { streaming: true }))).to.equal(html);
    });
  }

  for (const text of [
    '2*3 is',
    '2 * 3',
    '2**8 is',
    'snake_case',
    'rm *.txt',
    'items[0',
    '~5 min',
    'a < b',
    'AT&T',
    'pay $5 or',
    'echo $HOME',
    'use [^a-z] here',
    'the <b> tag',
    'List<B> is',
    'it is $ 5 for',
  ]) {
    it(`leaves ${text} as it is`, async () => {
      expect(outline(await show(text, { streaming: true }))).to.equal(`<p>${text}</p>`);
    });
  }

  it('shows no syntax at any character of a rich reply, and takes no block back', async () => {
    const text =
      '## The **plan**\n\nRead *this* and `that`, ~~not~~ [a page](https://example.com).[^1]\n\n' +
      '1. One\n   - [x] Two\n   - Three\n\n> Quote\n\n| A | B |\n|:--|--:|\n| c | **d** |\n\n---\n\n```js\nlet a\n```\n\n[^1]: Note';
    const element = await show('', { markdownFeatures: '' });
    let blocks = [];
    stream(element, text, [1], (sent) => {
      expect(textOf(element), sent).not.to.match(/[*`#|~[\]()>^-]|http/);
      const now = all(element, 'h2, p, ol, ul, li, blockquote, table, hr, pre').map((block) => block.localName);
      expect(now.slice(0, blocks.length), sent).to.eql(blocks);
      blocks = now;
    });
  });

  it('shows what was held back when the stream ends', async () => {
    const element = await show('a **b [c](d', { streaming: true });
    await set(element, { streaming: false });
    expect(textOf(element)).to.equal('a **b [c](d');
  });
});
