import { expect, fixture, html } from '@open-wc/testing';
import { mountChat } from '../support/chat.js';
import { all, frames, one, until } from '../support/dom.js';
import { createHost, message, tool } from '../support/host.js';

const row = (cell) => `|${Array.from({ length: 12 }, (_, index) => cell(index)).join('|')}|\n`;
const WIDE = `Some text.\n\n\`\`\`js\n${'callSomething(); '.repeat(30)}\n\`\`\`\n\n${row((n) => `Heading${n}`)}${row(() => '-')}${row((n) => `1234567${n}`)}`;

describe("the page's styles", () => {
  afterEach(() => (document.documentElement.style.cssText = document.body.style.cssText = ''));

  it('do not change how text is laid out, unless they name the element', async () => {
    const leaks = {
      textAlign: 'center',
      textTransform: 'uppercase',
      textShadow: 'red 1px 1px',
      textIndent: '40px',
      wordBreak: 'break-all',
    };
    const { chat } = await mountChat({ messages: [message('u', 'user', 'Hi'), message('a', 'assistant', 'Hello')] });
    const read = () =>
      all(chat, 'p, [part=bubble], textarea').flatMap((text) =>
        Object.keys(leaks).map((name) => getComputedStyle(text)[name]),
      );
    const before = read();
    Object.assign(document.body.style, leaks, { fontFamily: 'cursive' });
    expect(read()).to.have.length(15).and.to.deep.equal(before);
    expect(getComputedStyle(one(chat, 'p')).fontFamily).to.equal('cursive');
    const markdown = await fixture(html`<ghost-markdown style="text-align: center" text="Hello"></ghost-markdown>`);
    expect(getComputedStyle(one(markdown, 'p')).textAlign).to.equal('center');
  });

  it('keep the column when the root font is small', async () => {
    const { chat } = await mountChat({ messages: [message('a', 'assistant', 'Hello')] });
    chat.style.width = '1200px';
    const widths = () => all(chat, 'p, ghost-composer').map((box) => box.offsetWidth);
    const before = widths();
    document.documentElement.style.fontSize = '62.5%';
    document.body.style.fontSize = '16px';
    expect(widths()).to.deep.equal(before).and.to.include(736);
  });
});

/** Not every engine's driver can emulate print, so the media queries of the elements' own sheets are switched. Returns the undo. */
function applyPrintRules(root) {
  const sheets = new Set<CSSStyleSheet>(
    [root, ...all(root, '*')].flatMap((element) => element.shadowRoot?.adoptedStyleSheets ?? []),
  );
  const queries = [...sheets].flatMap((sheet) => [...sheet.cssRules].flatMap((rule: any) => rule.media ?? []));
  const texts = queries.map((query) => query.mediaText);
  for (const query of queries)
    query.mediaText = { print: 'all', screen: 'not all' }[query.mediaText] ?? query.mediaText;
  return () => queries.forEach((query, index) => (query.mediaText = texts[index]));
}

describe('a printout', () => {
  it('is whole and dark on white, and the text after the chat follows it', async () => {
    const replies = [1, 2, 3].map((id) => message(`a${id}`, 'assistant', WIDE));
    const call = tool('read', 'output', { output: 'line\n'.repeat(60) });
    const { store } = createHost({ messages: [...replies, message('last', 'assistant', [call])] });
    const page = await fixture(html`
      <div style="width: 640px; color-scheme: dark; --ghost-text: #eee">
        <ghost-chat style="height: 600px" .store=${store}></ghost-chat>
        <p>Text below</p>
      </div>
    `);
    (await until(() => one(page, '[part=summary]'))).click();
    dispatchEvent(new Event('beforeprint'));
    await until(() => all(page, 'table').length === 3 && one(page, '[part=value]'));
    const undo = applyPrintRules(page);
    try {
      await frames();
      const bottom = one(page, '[part=value]').getBoundingClientRect().bottom;
      expect(page.lastElementChild.getBoundingClientRect().top).to.be.above(bottom);
      const isCut = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
      expect(
        all(page, 'pre, .table, [part=viewport]')
          .filter(isCut)
          .map((box) => box.localName),
      ).to.be.empty;
      expect(getComputedStyle(one(page, 'td')).color).to.equal('rgb(23, 23, 26)');
    } finally {
      undo();
    }
  });
});
