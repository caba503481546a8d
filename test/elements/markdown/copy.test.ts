import { expect, fixture, html } from '@open-wc/testing';
import '../../../src/index.js';
import { all, frames, key, one, press, textIn, until } from '../support/dom.js';
import { message } from '../support/host.js';
import { show } from './support.js';

const raw = String.raw;

/** What the real clipboard holds, as a text box is given it. The HTML is without what a browser wraps around it. */
async function paste() {
  const box: HTMLTextAreaElement = await fixture(html`<textarea></textarea>`);
  let pasted;
  box.onpaste = ({ clipboardData }) =>
    void (pasted = { text: clipboardData.getData('text/plain'), html: clipboardData.getData('text/html') });
  box.focus();
  await key('Control+v');
  await until(() => pasted);
  box.remove();
  const { body } = new DOMParser().parseFromString(pasted.html, 'text/html');
  // WebKit adds its own default styles to what the clipboard API is given.
  for (const styled of body.querySelectorAll('[style*="caret-color: rgb(0, 0, 0)"]')) styled.removeAttribute('style');
  for (const space of body.querySelectorAll('.Apple-converted-space')) space.replaceWith(' ');
  return { text: pasted.text, html: body.innerHTML };
}

/** The place before `words`, or after them. */
function placeOf(root, words, isEnd): [Node, number] {
  const node = all(root, '*')
    .flatMap((element) => [...element.childNodes])
    .find((child) => child instanceof Text && child.data.includes(words));
  return [node, node.data.indexOf(words) + (isEnd ? words.length : 0)];
}

async function copy(root, from, to) {
  getSelection().setBaseAndExtent(...placeOf(root, from, false), ...placeOf(root, to, true));
  await frames();
  await key('Control+c');
  return paste();
}

async function copyByButton(root, name) {
  await press(root, name);
  await until(() => textIn(root).includes('Copied'));
  return paste();
}

afterEach(() => getSelection().removeAllRanges());

describe('a selection', () => {
  it('has its formulas as TeX, and none of the styles', async () => {
    const element = await show(
      raw`Skip. From **here** $\frac{a}{b}$ and [link](https://example.com/a)` + '\n$$x^2$$\nto there. Not this.',
    );
    element.style.cssText = 'color: #eee; background: #111';
    expect(await copy(element, 'From', 'there')).to.eql({
      text: 'From here $\\frac{a}{b}$ and link\n$$x^2$$\nto there',
      html: 'From <strong>here</strong> $\\frac{a}{b}$ and <a href="https://example.com/a">link</a><br>$$x^2$$<br>to there',
    });
  });

  it('keeps blocks, and leaves out the frames of code and tables', async () => {
    const code = Array.from({ length: 40 }, (_, line) => `\tlet  a${line};`).join('\n');
    const element = await show(
      `# Start\n\n- one\n  - [x] two\n\n\`\`\`js\n${code}\n\`\`\`\n\n|a|b|\n|-|-|\n||10<sup>3</sup>|\n\n![Map](https://example.invalid/m.png) End`,
    );
    const copied = await copy(element, 'Start', 'End');
    expect(copied.text).to.equal(`Start\n\none\n[x] two\n\n${code}\n\na\tb\n\t10^3\n\nMap End`);
    expect(copied.html)
      .to.contain(`<pre><code>${code}</code></pre><table>`)
      .and.not.match(/style|class|<img|<span/);
  });

  it('is only its words when it lies within one item, cell or line of code', async () => {
    const element = await show('- first item\n- second\n\n|a|\n|-|\n|some cell|\n\n```js\nconst name = 1\n```');
    expect(await copy(element, 'item', 'item')).to.eql({ text: 'item', html: 'item' });
    expect(await copy(element, 'cell', 'cell')).to.eql({ text: 'cell', html: 'cell' });
    expect((await copy(element, 'const', 'name')).text).to.equal('const name');
  });

  it('gives a whole formula when it ends inside one', async () => {
    expect((await copy(await show('So $q + w$ holds'), 'So', 'q')).text).to.equal('So $q + w$');
  });

  it('runs through several messages, without their buttons', async () => {
    const messages = [
      message('a', 'assistant', 'First $x$'),
      message('u', 'user', 'Why\n  so?'),
      message('b', 'assistant', 'Last one'),
    ];
    const thread = await fixture(html`<ghost-thread .messages=${messages} style="height: 500px"></ghost-thread>`);
    await until(() => one(thread, 'math') && all(thread, 'ghost-markdown').length === 2);
    expect((await copy(thread, 'First', 'Last')).text).to.equal('First $x$\n\nWhy\n  so?\n\nLast');
  });

  it('is left to the browser outside Markdown, and to a page that handles it', async () => {
    const element = await show('Reply');
    expect(
      (await copy(await fixture(html`<div><p style="color: red">The page</p></div>`), 'The', 'page')).text,
    ).to.equal('The page');
    const own = (event) => (event.preventDefault(), event.clipboardData.setData('text/plain', 'Own'));
    document.addEventListener('copy', own, { once: true });
    expect((await copy(element, 'Reply', 'Reply')).text).to.equal('Own');
  });
});

describe("a table's button", () => {
  const CELLS = [
    ...['-5', '+3.2%', '-$1,200.50', '1e-3', '-', '--', 'a = b'].map((cell) => [cell, cell]),
    ...['=1+1', '@SUM(A1)', '+cmd', '-2+3', '-5 kg'].map((cell) => [cell, `'${cell}`]),
    ['−7', '-7'],
    ['**12**', '12'],
    ['`=A1`', "'=A1"],
    ['a<br>=b', 'a =b'],
    ['$P(X|Y)$', '$P(X|Y)$'],
  ];

  it('gives cells, in which numbers stay numbers and nothing is a formula', async () => {
    const element = await show(
      `| Name | Value |\n|-|-|\n${CELLS.map(([cell]) => `| x | ${cell} |\n`).join('')}| "short |`,
    );
    const copied = await copyByButton(element, 'Copy table');
    expect(copied.text).to.equal(`Name\tValue\n${CELLS.map(([, cell]) => `x\t${cell}\n`).join('')}"""short"\t`);
    const { rows } = new DOMParser().parseFromString(copied.html, 'text/html').querySelector('table');
    expect([...rows].map((row) => row.cells[1]?.textContent ?? '')).to.eql([
      'Value',
      ...CELLS.map(([, cell]) => cell),
      '',
    ]);
  });
});

describe("a reply's button", () => {
  const text = (text) => ({ type: 'text', text });
  const cite = (sourceId) => ({ type: 'citation', sourceId });
  const SOURCES = [
    { type: 'source', id: 'a', title: 'Herbs [2nd]', url: 'https://example.com/a_(b)' },
    { type: 'source', id: 'b', title: 'Notes', url: 'javascript:alert(1)' },
  ];
  const LIST = '2 sources\n\n- [1] [Herbs \\[2nd\\]](https://example.com/a_%28b%29)\n- [2] Notes';

  async function copyMessage(parts, actor = 'assistant') {
    const view: any = await fixture(
      html`<ghost-message latest .message=${message('m', actor, parts)}></ghost-message>`,
    );
    if (actor === 'assistant') await until(() => one(view, 'ghost-citation'));
    view.scrollIntoView();
    one(view.shadowRoot.querySelector('.actions'), 'button').focus();
    return copyByButton(view, 'Copy');
  }

  for (const hasApi of [true, false]) {
    it(`gives Markdown and HTML with its sources, ${hasApi ? 'with' : 'without'} the clipboard API`, async () => {
      if (!hasApi) Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
      try {
        expect(
          await copyMessage([text('**Basil** needs $x^2$ <img>.'), cite('a'), cite('b'), text(' Yes'), ...SOURCES]),
        ).to.eql({
          text: `**Basil** needs $x^2$ <img>. [1][2] Yes\n\n${LIST}`,
          html:
            '<p><strong>Basil</strong> needs $x^2$ &lt;img&gt;. [1][2] Yes</p><p>2 sources</p>' +
            '<ul><li>[1] <a href="https://example.com/a_%28b%29">Herbs [2nd]</a></li><li>[2] Notes</li></ul>',
        });
      } finally {
        delete (navigator as any).clipboard;
      }
    });
  }

  it('puts no marker where it would change code or a table', async () => {
    const parts = ['```\nlet a', '\n```', '\n\n|a|\n|-|\n|b|', '\n\n```\nopen'].flatMap((part) => [
      text(part),
      cite('a'),
    ]);
    expect((await copyMessage([...parts, ...SOURCES])).text).to.equal(
      `\`\`\`\nlet a\n\`\`\`\n[1]\n\n|a|\n|-|\n|b [1]|\n\n\`\`\`\nopen\n\`\`\`\n\n${LIST}`,
    );
  });

  it("gives a user's message only as typed", async () => {
    expect(await copyMessage([text('**a**')], 'user')).to.eql({ text: '**a**', html: '' });
  });
});
