import { expect } from '@open-wc/testing';
import { MarkdownDocument } from '../../../elements/markdown/parse/document.js';
import { MarkdownRenderer } from '../../../elements/markdown/renderer.js';
import { all, generate, outline, seeded, set, show, soup, specExamples, stream } from './support.js';

const shape = (block) => [block.kind, block.text, block.kind !== 'piece' && !!block.open, block.children.map(shape)];

describe('a token that only extends the last block', () => {
  function countExtended(text, sizes) {
    const parser = new MarkdownDocument(true);
    let count = 0;
    for (let end = 0, turn = 0; end < text.length; turn++) {
      const arrived = text.slice(0, (end += sizes[turn % sizes.length]));
      const { root, extended } = parser.parse(arrived, true, []);
      if (!extended) continue;
      count++;
      const parsed = new MarkdownDocument(true).parse(arrived, true, []).root;
      expect(shape(root), JSON.stringify(arrived.slice(-120))).to.eql(shape(parsed));
    }
    return count;
  }

  it('gives the blocks that a parse gives', async () => {
    let count = 0;
    for (const { markdown } of await specExamples()) count += countExtended(markdown, [1]);
    for (let seed = 1; seed <= 60; seed++) {
      const { int } = seeded(seed);
      const text = generate(seed).replaceAll('\n', seed % 3 ? '\n' : '\r\n');
      count += countExtended(text.slice(0, 1500), [int(1, 3), int(1, 8), int(1, 30)]);
      count += countExtended(soup(seed, 300), [1, 2, 5]);
    }
    for (const text of ['- Run ** now', '[a]: /u\n"title\nmore"']) countExtended(text, [1]);
    expect(count).to.be.above(3000);
  });

  it('is most of prose and of a fence', () => {
    expect(countExtended('Some words, **bold** ones too. '.repeat(20), [4])).to.be.above(150);
    expect(countExtended(`\`\`\`js\n${'if (a) {\n\n  b();\n}\n'.repeat(40)}`, [4])).to.be.above(160);
  });

  it('is dropped when the words before it are replaced', async () => {
    const element = await show('');
    stream(element, 'Some words', [4]);
    await set(element, { text: 'Other words here' });
    expect(outline(element)).to.equal('<p>Other words here</p>');
  });

  it('leaves the next parse what was drawn of the blocks before it', () => {
    const renderer = new MarkdownRenderer('');
    const surroundings: any = { streaming: true, localizer: { version: 0 } };
    const [first, , , last] = ['Two', 'Two and', 'Two and three', 'Two and three\n\nFour'].map(
      (end) => (renderer.render(`*One*\n\n${end}`, [], surroundings)[0] as any).children[0],
    );
    expect(first.tag).to.equal('em');
    expect(last).to.equal(first);
  });

  it('never takes the colours from code that has them', async () => {
    const code = `\`\`\`js\n${'const answer = compute(1, 2, 3) + compute(4, 5, 6) + compute(7, 8, 9);\n'.repeat(200)}`;
    const element = await show(code.slice(0, 100), { streaming: true });
    stream(element, code, [37], (arrived) => {
      expect(all(element, '.keyword')).to.have.length(arrived.match(/const/g).length);
    });
  });
});
