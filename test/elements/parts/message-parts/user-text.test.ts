import { expect, fixture, html } from '@open-wc/testing';
import { lazyRich } from '../../../../elements/markdown/lazy-rich.js';
import { audit } from '../../shared/i18n/audit.js';
import { history, mountChat } from '../../support/chat.js';
import { all, buttonIn, frames, one, press, textIn, until } from '../../support/dom.js';
import { message } from '../../support/host.js';

async function send(text, properties = {}, after = []) {
  const mounted = await mountChat({ messages: [message('u', 'user', text), ...after] }, properties);
  return { ...mounted, bubble: one(mounted.chat, '[part="bubble"]') };
}

const codeIn = (root) => all(root, 'pre code').map(({ textContent }) => textContent);
const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index}`).join('\n');

describe("a user's text", () => {
  before(lazyRich.load);

  it('has its fenced blocks drawn as code, and the rest as typed', async () => {
    const { chat, bubble } = await send(
      'Fix **this** <b>now</b>:\n\n```js\nconst a = `b`;\n```\n# Thanks ![x](/x.png)\n~~~\n```\n*no*\n~~~',
    );
    expect(codeIn(bubble)).to.deep.equal(['const a = `b`;', '```\n*no*']);
    expect(all(bubble, '.as-typed').map(({ textContent }) => textContent)).to.deep.equal([
      'Fix **this** <b>now</b>:',
      '# Thanks ![x](/x.png)',
    ]);
    expect(all(bubble, 'strong, b, em, h1, img')).to.be.empty;
    expect(getComputedStyle(one(bubble, 'pre code')).fontFamily).to.include('monospace');
    await until(() => one(bubble, '.keyword') && buttonIn(bubble, 'Copy code'));
    chat.style.width = '';
    await audit(chat);
  });

  for (const text of [
    'Try ```js\nrun();\n```\nplease *now*',
    '```\nnever closed',
    'Use ``` to fence',
    '```js is odd\na\n```',
  ]) {
    it(`stays as typed for ${JSON.stringify(text)}`, async () => {
      const { bubble } = await send(text);
      expect([codeIn(bubble), one(bubble, '.as-typed').textContent]).to.deep.equal([[], text]);
    });
  }

  it('keeps Markdown, formulas and diagrams in a fence as code, whatever ends its lines', async () => {
    const text = '```md\r\n# One\r\n```\r```math\nx^2\n```\n```mermaid\ngraph TD\n```';
    const { bubble } = await send(text, {
      markdownFeatures: 'math diagrams',
      renderers: { 'code:md': () => 'A view' },
    });
    expect(codeIn(bubble)).to.deep.equal(['# One', 'x^2', 'graph TD']);
  });

  it('draws 200 code blocks, and the rest as typed', async () => {
    const { bubble } = await send('```\na\n```\n'.repeat(202));
    expect(codeIn(bubble)).to.have.length(200);
    expect(one(bubble, '.as-typed').textContent).to.equal('```\na\n```\n```\na\n```');
  });

  for (const [name, text] of [
    ['20,000 lines', lines(20_000)],
    ['one long paragraph', 'word '.repeat(2000)],
    ['a long code block', `\`\`\`\n${lines(100)}\n\`\`\``],
  ]) {
    it(`is folded for ${name}, and folds again from wherever the reader is`, async () => {
      const { chat, bubble, viewport } = await send(text, {}, history(2, 2));
      expect(bubble.offsetHeight).to.be.below(360);
      viewport.scrollTop = 0;
      await frames();
      await press(chat, 'Show more');
      expect(bubble.offsetHeight).to.be.above(1500);
      expect(viewport.scrollTop).to.be.below(100);
      viewport.scrollTop = 900;
      await frames(6);
      await press(chat, 'Show less');
      await frames(6);
      expect(bubble.offsetHeight).to.be.below(360);
      expect(buttonIn(chat, 'Show more').getBoundingClientRect().top).to.be.within(0, 440);
    });
  }

  it('is not folded when it is short, or is one long line of code', async () => {
    for (const text of [lines(20), `\`\`\`\n${'x'.repeat(5000)}\n\`\`\``]) {
      expect(buttonIn((await send(text)).chat, 'Show more')).to.be.undefined;
    }
  });

  it('unfolds when focus reaches its hidden part, and stays so through a thread switch', async () => {
    const { host, chat } = await send(`${lines(40)}\n\`\`\`\ncode\n\`\`\``);
    const { messages } = host;
    (await until(() => buttonIn(chat, 'Copy code'))).focus();
    await until(() => buttonIn(chat, 'Show less'));
    host.switchTo('taxes');
    await frames();
    host.switchTo('garden', messages);
    await until(() => buttonIn(chat, 'Show less'));
  });

  it('takes little room far from the viewport too', async () => {
    const { chat } = await send(lines(20_000), {}, history(2, 80));
    expect(all(chat, 'article').find(({ textContent }) => textContent.includes('line 0')).offsetHeight).to.be.below(
      400,
    );
  });

  for (const ending of ['', '\n```\ncode\n```']) {
    it(`gives each line its own direction${ending && ', beside code'}`, async () => {
      const { bubble } = await send(`مرحبا بالعالم!\nHello, world!${ending}`);
      const box = one(bubble, '.as-typed') ?? bubble;
      const node = [...box.childNodes].find((child) => child.nodeType === Node.TEXT_NODE && child.data);
      const leftOf = (index) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        return [...range.getClientRects()].find(({ width }) => width).left;
      };
      expect(leftOf(node.data.indexOf('!'))).to.be.below(leftOf(0));
      expect(leftOf(node.data.lastIndexOf('!'))).to.be.above(leftOf(node.data.indexOf('H')));
    });
  }

  it('is treated the same when its parts are slotted into a message', async () => {
    const parts = [{ type: 'text', text: '**as typed**\n```\ncode\n```' }];
    const view = await fixture(
      html`<ghost-message actor="user"><ghost-message-parts .parts=${parts}></ghost-message-parts></ghost-message>`,
    );
    await frames();
    expect([textIn(view).includes('**as typed**'), codeIn(view)]).to.deep.equal([true, ['code']]);
  });
});
