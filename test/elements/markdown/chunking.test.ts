import { expect } from '@open-wc/testing';
import { MarkdownDocument } from '../../../elements/markdown/parse/document.js';
import { richRules } from '../../../elements/markdown/parse/rich-rules.js';
import { itInOneEngine } from '../support/engine.js';
import { all, generate, outline, seeded, set, show, snapshot, stream } from './support.js';

async function expectSameAsWhole(text, sizes, label, properties = {}) {
  const [whole, streamed] = [await show(text, properties), await show('', properties)];
  stream(streamed, text, sizes);
  await set(streamed, { streaming: false });
  expect(snapshot(streamed), label).to.equal(snapshot(whole));
  whole.remove();
  streamed.remove();
}

describe('any chunking ends in the DOM of one render', () => {
  itInOneEngine('for generated documents, with either line ending', async () => {
    for (let seed = 1; seed <= 15; seed++) {
      const { int } = seeded(seed);
      const text = generate(seed).replaceAll('\n', seed % 3 ? '\n' : '\r\n');
      await expectSameAsWhole(text, [int(1, 5), int(1, 40), int(20, 300)], `seed ${seed}`);
    }
  });

  it('for a paragraph of many kilobytes', async () => {
    const { pick, times } = seeded(1);
    const text = times(3000, () => pick(['word', '**two words**', 'end.', '[a b](/c)', '`d e`']), ' ');
    await expectSameAsWhole(text, [170], 'one line');
    expect(outline(await show(text))).not.to.match(/[*`[]/);
  });

  itInOneEngine('when the text is replaced, cut short or edited far back', async () => {
    const element = await show('');
    for (let seed = 50; seed < 62; seed++) {
      const text = generate(seed);
      for (const next of [text, text.slice(0, text.length >> 1), `x${text.slice(1)}`]) {
        await set(element, { text: next });
        expect(snapshot(element), `seed ${seed}`).to.equal(snapshot(await show(next)));
      }
    }
  });

  itInOneEngine('with CRLF as with LF', async () => {
    for (let seed = 70; seed < 80; seed++) {
      const text = generate(seed);
      expect(snapshot(await show(text.replaceAll('\n', '\r\n')))).to.equal(snapshot(await show(text)));
    }
  });
});

describe('settling', () => {
  const lines = (make) => Array.from({ length: 400 }, (_, index) => make(index)).join('\n');
  const LONG = {
    blocks: lines((index) => `Paragraph ${index}\n`),
    list: lines((index) => `- item ${index}`),
    'nested list': `- top\n${lines((index) => `  1. item ${index}`)}`,
    table: `| a | b |\n|-|-|\n${lines((index) => `| row | ${index} |`)}`,
    fence: `\`\`\`js\n${lines((index) => `let a = ${index};`)}`,
    'fence in an item': `1. Run:\n   \`\`\`js\n${lines((index) => `   let a = ${index};`)}`,
    quote: lines((index) => `> Paragraph ${index}\n>`),
    lines: lines((index) => `this is line number ${index} of the text`),
    'one line': lines((index) => `This is a sentence of the text, and its number is ${index}. `).replaceAll('\n', ''),
  };

  for (const [name, text] of Object.entries(LONG)) {
    it(`neither parses nor touches the finished part of a long ${name}`, async () => {
      const parser = new MarkdownDocument(richRules(true));
      const pieces = (block) => (block.kind === 'piece' ? [block] : block.children.flatMap(pieces));
      const before = new Set(pieces(parser.parse(text.slice(0, -3), true, []).root));
      const fresh = pieces(parser.parse(text, true, []).root).filter((piece) => !before.has(piece));
      expect(fresh.map((piece) => piece.text).join('').length).to.be.below(text.length * 0.4);

      const element = await show(text.slice(0, -3), { streaming: true });
      const changes = [];
      const observer = new MutationObserver((records) => changes.push(...records));
      observer.observe(element.shadowRoot, { subtree: true, childList: true, characterData: true, attributes: true });
      await set(element, { text });
      await set(element, { streaming: false });
      expect(changes.length + observer.takeRecords().length).to.be.within(1, 8);
    });
  }

  it('resolves a link in a settled block when its definition comes', async () => {
    const element = await show('');
    stream(element, `See [the map].\n\n${LONG.blocks}\n\n[The Map]: /map\n`, [97]);
    expect(all(element, 'a').map((link) => link.getAttribute('href'))).to.eql(['/map']);
  });

  it('moves nothing when a group of blocks is finished', async () => {
    for (const block of ['1. ### Title', '- - nested', '- ```\n  code\n  ```', '> - ### Title', '- > quoted']) {
      const text = `${'Words.\n\n'.repeat(20)}${block}\n\n${'Words.\n\n'.repeat(10)}End`;
      const element = await show(text, { streaming: true });
      const end = all(element, 'p').at(-1);
      const place = () => end.getBoundingClientRect().top - element.getBoundingClientRect().top;
      const before = place();
      await set(element, { text: `${text}\n\nMore` });
      expect(all(element, '.root > .group')).to.have.length(2);
      expect(place(), block).to.be.closeTo(before, 0.1);
    }
  });

  it('turns settled items loose', async () => {
    const element = await show('');
    stream(element, `${LONG.list}\n\n- last`, [97]);
    expect(all(element, 'li > p')).to.have.length(401);
  });
});
