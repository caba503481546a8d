import { expect, nextFrame } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { registerStrings } from '../../../elements/shared/i18n/registry.js';
import { extras } from '../../../elements/markdown/extras/lazy.js';
import { markdownParts } from '../../../elements/markdown/parts.js';
import { lazy } from '../../../elements/shared/lazy/lazy.js';
import { until } from '../support/dom.js';
import { all, one, outline, rootOf, set, show, stream, textOf } from './support.js';

const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');
const texts = (element, selector) => all(element, selector).map((node) => node.textContent);
const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';

describe('GFM', () => {
  it('strikes only with two tildes', async () => {
    expect(outline(await show('~a~ ~~b~~'))).to.equal('<p>~a~ <del>b</del></p>');
  });

  it('links bare addresses, without the punctuation around them', async () => {
    const element = await show(
      '(www.example.com/a_b), **https://example.com/c**. 见https://example.com/d。好 a_b@example.com.',
    );
    expect(all(element, 'a').map((link) => link.href)).to.eql([
      'http://www.example.com/a_b',
      'https://example.com/c',
      'https://example.com/d',
      'mailto:a_b@example.com',
    ]);
    expect(one(element, 'a').rel).to.contain('noreferrer');
  });

  it('draws tasks as named, read-only boxes', async () => {
    const boxes = all(await show('- [x] a\n- [ ] b'), 'input:disabled');
    expect(boxes.map((box) => `${box.checked} ${box.ariaLabel}`)).to.eql(['true Done', 'false Not done']);
  });

  it('shows no brackets in a loose task list', async () => {
    expect(texts(await show('- [x] a\n\n- [ ] b'), 'p')).to.eql(['a', 'b']);
  });

  it('aligns cells, and keeps the columns of a long table in line', async () => {
    const element = await show(`| a | b |\n|:-:|--:|\n${lines(80, (row) => `| ${'word '.repeat(row)} | x \\| y |`)}`);
    const cells = all(element, 'tr > :last-child');
    expect(cells[1].textContent).to.equal('x | y');
    expect(getComputedStyle(cells[70]).textAlign).to.match(/right/);
    expect(new Set(cells.map((cell) => Math.round(cell.getBoundingClientRect().left))).size).to.equal(1);
  });

  it('lets the keyboard scroll a wide table', async () => {
    const element = await show(`${'| column '.repeat(40)}|\n${'|-'.repeat(40)}|`);
    const scroller = one(element, 'table').parentElement;
    scroller.focus();
    await sendKeys({ press: 'ArrowRight' });
    await until(() => scroller.scrollLeft > 0);
    expect(element.scrollWidth).to.equal(element.clientWidth);
  });

  it('numbers footnotes by first mention, and links both ways', async () => {
    const element = await show('a[^z] b[^Y] c[^z] d[^none]\n[^y]: Why\n\n    More\n[^z]: Zed\n[^x]: Unused');
    expect(one(element, 'p').textContent).to.equal('a1 b2 c1 d[^none]');
    expect(texts(element, 'ol p')).to.eql(['Zed', 'Why', 'More', 'Unused']);
    const mark = all(element, 'sup a')[1];
    mark.focus();
    await sendKeys({ press: 'Enter' });
    const note = element.shadowRoot.activeElement;
    expect(note.textContent).to.contain('Why');
    note.querySelector('a').click();
    expect(element.shadowRoot.activeElement === mark).to.equal(true);
    expect(location.hash).to.equal('');
  });
});

describe('direction', () => {
  it('follows each block, and is left to right in code', async () => {
    const element = await show('`a` مرحبا\n\nHello\n\n- שלום\n\n- Hi\n\n> مرحبا\n\n```\nשלום\n```', { dir: 'rtl' });
    const directions = (selector) => all(element, selector).map((node) => getComputedStyle(node).direction);
    expect(directions('.root > p, li, blockquote')).to.eql(['rtl', 'ltr', 'rtl', 'ltr', 'rtl']);
    expect(directions('code')).to.eql(['ltr', 'ltr']);
  });
});

describe('images', () => {
  it('wait behind a placeholder that names the host', async () => {
    const asked = [];
    const element = await show('![a *chart*](//images.example.invalid/a.png)', {
      allowImage: (url) => !asked.push(url),
    });
    expect(asked).to.eql(['http://images.example.invalid/a.png']);
    expect(texts(element, 'button')).to.eql(['a chartLoad image from images.example.invalid']);
    expect(all(element, 'img')).to.eql([]);
  });

  it('load one at a time on a click, and keep the focus', async () => {
    const element = await show(`![a](${PIXEL}) ![b](/b.png)`);
    one(element, 'button').focus();
    await sendKeys({ press: 'Enter' });
    expect(all(element, 'img').map((image) => `${image.alt} ${image.referrerPolicy}`)).to.eql(['a no-referrer']);
    expect(element.shadowRoot.activeElement.localName).to.equal('img');
  });

  it('follow a change of policy, also when embedded and long', async () => {
    const element = await show(`![a](${PIXEL}${'A'.repeat(20_000)})\n\n${lines(200, () => 'More text.\n')}`);
    await set(element, { allowImage: () => true });
    expect(all(element, 'img')).to.have.length(1);
    await set(element, { allowImage: undefined });
    expect(all(element, 'img')).to.eql([]);
  });
});

describe('code', () => {
  it('is labelled and coloured, also across the pieces of a long block', async () => {
    const filler = lines(40, () => 'if inside');
    for (const [language, open, close] of [
      ['js', '/*', '*/'],
      ['ts', 'a = `', '`'],
      ['Python', '"""', '"""'],
    ]) {
      const code = `${open}\n${filler}\n${close}\nreturn 1`;
      const element = await show(`\`\`\`${language}\n${code}\n\`\`\``);
      expect(texts(element, '[part=code-header]')).to.eql([language]);
      expect(texts(element, 'code')).to.eql([code]);
      expect(texts(element, '.keyword'), language).to.eql(['return']);
    }
  });

  it('shows all that follows its opening marks', async () => {
    expect(texts(await show('```js title="app.js"\na\n```'), '[part=code-header]')).to.eql(['js title="app.js"']);
  });

  it('stays plain in an unknown language or with highlighting off', async () => {
    expect(all(await show('```nothing\nreturn 1\n```'), '.keyword')).to.eql([]);
    const element = await show('```js\nreturn 1\n```\n\n$x$');
    element.setAttribute('markdown-features', '');
    await element.updateComplete;
    expect(outline(element)).to.equal('<pre><code>return 1</code></pre><p>$x$</p>');
    expect(all(element, '.keyword')).to.eql([]);
  });

  it('scrolls sideways, however far down the long line is', async () => {
    const pre = one(await show(`\`\`\`\n${lines(60, String)}\n${'wide '.repeat(300)}`), 'pre');
    expect(pre.scrollWidth).to.be.above(pre.clientWidth * 2);
  });

  it('is copied whole, also without the clipboard API', async () => {
    const code = lines(50, (line) => `let a${line};`);
    const element = await show('');
    stream(element, `\`\`\`js\n${code}\n\`\`\`\n`, [40]);
    const copy = one(element, 'ghost-copy-button');
    await copy.updateComplete;
    let copied;
    Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
    window.addEventListener('copy', (event) => (copied = event.clipboardData.getData('text/plain')), { once: true });
    copy.shadowRoot.querySelector('button').focus();
    await sendKeys({ press: 'Enter' });
    const status = copy.shadowRoot.querySelector('[role=status]');
    await until(() => status.textContent);
    delete navigator.clipboard;
    expect(copy.text()).to.equal(code);
    expect(status.textContent).to.equal(copied === undefined ? 'Could not copy' : 'Copied');
  });
});

describe('math', () => {
  for (const text of [
    '$x$',
    '$2x + 1$',
    '($a_1$)',
    '$a*b*c$',
    '\\(x\\)',
    '$$x$$',
    'So:\n$$\na\n=\n- b\n$$',
    '- a\n  \\[\n  x\n  \\]',
    '$2^n$',
    '$n$-th',
  ]) {
    it(`typesets ${JSON.stringify(text)}`, async () => {
      const element = await show(text);
      expect(all(element, 'math').map((math) => math instanceof MathMLElement)).to.eql([true]);
      expect(textOf(element)).not.to.match(/[$\\]/);
    });
  }

  for (const text of [
    '$5 or $6',
    '$5-$6',
    '5$ and 6$',
    'US$5 to US$6',
    '$HOME/$USER',
    '$5 now, 6$ later',
    '$$ or $$$',
    '$a, $b',
    '$\\frac{a$',
    '$\\nosuch$',
  ]) {
    it(`leaves ${text} as written`, async () => expect(outline(await show(text))).to.equal(`<p>${text}</p>`));
  }

  it('takes escaped brackets around words as brackets', async () => {
    expect(textOf(await show('\\[sic\\] \\[1\\]'))).to.equal('[sic] [1]');
  });
});

it('leaves the source readable when nothing can be loaded', async () => {
  const working = { ...extras };
  const broken = () => lazy(() => Promise.reject(new Error('offline')));
  Object.assign(extras, { entities: broken(), highlight: broken(), math: broken() });
  try {
    const element = await show('$x^2$ &copy; &amp;\n\n```js\nlet a\n```');
    expect(outline(element)).to.equal('<p>$x^2$ &copy; &</p><pre><code>let a</code></pre>');
  } finally {
    Object.assign(extras, working);
  }
});

describe('a selection', () => {
  const selected = (element) => {
    const [{ startContainer, startOffset, endContainer, endOffset }] = getSelection().getComposedRanges({
      shadowRoots: [element.shadowRoot],
    });
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    return range.toString();
  };
  afterEach(() => getSelection().removeAllRanges());

  const WORDS = 'these three words';
  const STREAMS = {
    'a finished paragraph': [`Keep ${WORDS} here.\n\nNext`, ' one.\n\n```js\nlet a\n```\n\nEnd'],
    'the growing paragraph': [`Keep ${WORDS}`, ` and **more** ${'text. '.repeat(700)}`],
    'open emphasis': [`**Keep ${WORDS}`, ' bold** end'],
    'emphasis that never closes': [`*Keep ${WORDS}`, ' end'],
    'a list that turns loose': [`- Keep ${WORDS}\n`, '\n- next'],
    'a paragraph that becomes a heading': [`Keep ${WORDS}`, '\n===\n'],
    'text after a link that resolves late': [`[a] keep ${WORDS}\n\n`, '[a]: /b\n'],
    'a table that grows long': [`|a|\n|-|\n|${WORDS}|\n`, '|row|\n'.repeat(60)],
    'a growing fence': [`\`\`\`js\n// ${WORDS}`, '\nlet a = 1;'.repeat(60)],
  };
  for (const [name, [start, rest]] of Object.entries(STREAMS)) {
    it(`survives the stream and its end in ${name}`, async () => {
      const element = await show(start, { streaming: true });
      const walker = document.createTreeWalker(rootOf(element), NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !walker.currentNode.data.includes(WORDS));
      const node = walker.currentNode;
      const changed = new Promise((resolve) => document.addEventListener('selectionchange', resolve, { once: true }));
      getSelection().setBaseAndExtent(node, node.data.indexOf(WORDS), node, node.data.indexOf(WORDS) + WORDS.length);
      await changed;
      await nextFrame();
      stream(element, start + rest, [1, 5, 30], () => expect(selected(element)).to.equal(WORDS));
      await set(element, { streaming: false });
      expect(selected(element)).to.equal(WORDS);
    });
  }
});

describe('the element', () => {
  const EVERYTHING = [
    '# Title\n\nText with `code`, a [link](/a), $x^2$ and a note.[^1]\n\n> Quote\n\n- [x] Done\n- [ ] Open',
    lines(40, (item) => `${item + 1}. Item`),
    ...['NOTE', 'TIP', 'IMPORTANT', 'WARNING', 'CAUTION'].map(
      (kind) => `> [!${kind}]\n> Press <kbd>K</kbd> <mark>now</mark>`,
    ),
    '<details>\n<summary>More</summary>\nText\n</details>',
    `| | b |\n|-|-|\n${lines(40, () => '| c | d |')}`,
    '```js\n// Note\nconst a = new Map("b", 1).size;\n```\n\n```diff\n+ a\n- b\n```\n\n$$\nx\n$$',
    `![a](/a.png) [![b](/b.png)](/b) ![c](${PIXEL})\n\n[^1]: Note`,
  ].join('\n\n');
  const allowImage = (url) => url === PIXEL;

  for (const [scheme, color, background] of [
    ['light', '#17171a', '#fff'],
    ['dark', '#ececee', '#1b1b1d'],
  ]) {
    it(`is accessible in ${scheme}`, async () => {
      const element = await show(EVERYTHING, { allowImage });
      Object.assign(element.style, { colorScheme: scheme, color, background });
      await expect(element).to.be.accessible();
    });
  }

  it('lists every part that it draws', async () => {
    const drawn = all(await show(EVERYTHING, { allowImage }), '[part]').map((node) => node.getAttribute('part'));
    expect(markdownParts.split(',')).to.have.members([...new Set(drawn), 'copy-button', 'diagram', 'notice']);
  });

  it('has no outer margin', async () => {
    for (const text of ['a', '# a', '- a\n\n- b', '1. a', '> a', '```\na\n```', '|a|\n|-|', '---']) {
      const element = await show(text);
      element.style.display = 'flow-root';
      expect(element.offsetHeight, text).to.equal(rootOf(element).offsetHeight);
    }
  });

  it('follows the language, also in settled blocks', async () => {
    const element = await show(`\`\`\`\na\n\`\`\`\n\n${lines(200, () => 'More text.\n')}`, { lang: 'de' });
    registerStrings('de', { code: 'Quelltext' });
    await element.updateComplete;
    expect(texts(element, '[part=code-header]')).to.eql(['Quelltext']);
  });
});
