// The fast path, the settling of finished blocks and the open end of a stream, each against a parse of the whole text.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { MarkdownDocument } from '../../../elements/markdown/parse/document.js';
import { richRules } from '../../../elements/markdown/parse/rich-rules.js';
import { MarkdownRenderer, MAY_BE_RICH } from '../../../elements/markdown/renderer.js';
import { richSyntax } from '../../../elements/markdown/rich-syntax.js';
import { examplesOf } from '../../elements/markdown/texts.js';
import { draw, elementsOf, generate, seeded, soup, textOf } from './support.js';

const examples = examplesOf(readFileSync(createRequire(import.meta.url).resolve('commonmark-spec/spec.txt'), 'utf8'));
const seeds = (count, from = 1) => Array.from({ length: count }, (_, index) => from + index);

describe('any chunking ends in the nodes of one render', () => {
  function expectSameAsWhole(text, sizes, label) {
    const renderer = new MarkdownRenderer('math', richSyntax);
    for (let end = 0, turn = 0; end < text.length; turn++)
      draw(text.slice(0, (end += sizes[turn % sizes.length])), true, renderer);
    expect(JSON.stringify(draw(text, false, renderer)), label).toBe(JSON.stringify(draw(text.replace(/\r\n?/g, '\n'))));
  }

  it('for every CommonMark example', () => {
    for (const { number, markdown } of examples) expectSameAsWhole(markdown, [1], `${number}`);
  });

  it('for generated documents, with either line ending', () => {
    for (const seed of seeds(60)) {
      const { int } = seeded(seed);
      expectSameAsWhole(
        generate(seed).replaceAll('\n', seed % 3 ? '\n' : '\r\n'),
        [int(1, 5), int(1, 40), int(20, 300)],
        `seed ${seed}`,
      );
    }
  });

  it('for syntax in no order', () => {
    for (const seed of seeds(40)) expectSameAsWhole(soup(seed, 600), [1, 7, 30], `seed ${seed}`);
  });
});

describe('without the rich syntax', () => {
  const texts = [
    ...examples.map(({ markdown }) => markdown),
    ...seeds(3000).map((seed) => soup(seed, 3 + (seed % 12))),
  ];
  const drawBasic = (text) => draw(text, false, new MarkdownRenderer('math'));

  it('a text that does not ask for it is drawn the same', () => {
    const basic = texts.filter((text) => !MAY_BE_RICH.test(text));
    expect(basic.length).toBeGreaterThan(500);
    expect(basic.filter((text) => JSON.stringify(drawBasic(text)) !== JSON.stringify(draw(text)))).toEqual([]);
  });

  it('a stream shows all that has arrived, an anchor stands at the end, and a long text is as written', () => {
    const render = (text, anchors = []) =>
      new MarkdownRenderer('').render(text, anchors, { streaming: true, localizer: { version: 0 } as any });
    expect(textOf(render('Some **bo'))).toBe('Some **bo');
    expect(elementsOf(render('a\n\nb', [{ offset: 1, slot: 's' }])).map(({ tag }) => tag)).toEqual(['p', 'p', 'slot']);
    const long = '- a\n'.repeat(400_000);
    expect([MAY_BE_RICH.test(long), textOf(render(long)) === long]).toEqual([true, true]);
  });

  it('no word is hidden', () => {
    for (const seed of seeds(60)) {
      const count = (nodes) => textOf(nodes).match(/word|const|note\b/g)?.length ?? 0;
      expect(count(drawBasic(generate(seed))), `seed ${seed}`).toBeGreaterThanOrEqual(count(draw(generate(seed))));
    }
  });
});

describe('settling', () => {
  const shape = (block) => [block.kind, block.text, !!block.loose, block.children.map(shape)];
  const parse = (text, step) =>
    JSON.stringify(shape(new MarkdownDocument(richRules(true), step).parse(text, false, []).root));

  it('gives the blocks that the parser gives for the whole text, however often it happens', () => {
    const texts = [
      ...examples.map(({ markdown }) => markdown),
      ...seeds(60, 100).map(generate),
      ...seeds(300).map((seed) => soup(seed, 100)),
    ];
    const steps = (text) => [text.length < 3000 ? 1 : 50, 512];
    expect(texts.filter((text) => steps(text).some((step) => parse(text, step) !== parse(text, Infinity)))).toEqual([]);
  });
});

describe('the open end of a stream', () => {
  const BLOCKS = [
    ...[
      '## A **title**',
      'Some *words*, `code` and [a link](https://example.com).',
      '- one\n  - two\n- [x] three',
      '1. one\n- two\n\n1. three',
    ],
    ...[
      '> A quote',
      '> [!NOTE]\n> An alert',
      '| a | b |\n|--|\n| $P(X|Y)$ | `c` |',
      '```js\nlet a\n```',
      '***',
      'A <kbd>key</kbd>',
    ],
    ...[
      '$$\na\n\n+ b\n$$',
      'So \\(x\\), $x^2$ and $ \\pi $.',
      '\\begin{align}\na &= b\n\\end{align}',
      '\\boxed{1}',
      '```math\nx\n```',
    ],
    '<details>\n<summary>More</summary>\n\nHidden\n\n</details>',
  ];
  const blocksOf = (nodes) =>
    elementsOf(nodes)
      .map(({ tag }) => tag)
      .filter((tag) => /^(h2|[ou]l|li|blockquote|details|table|pre|hr)$/.test(tag));

  it('shows no syntax that the finished text hides, and takes no block back', () => {
    for (const seed of seeds(40)) {
      const { pick, times } = seeded(seed * 7919);
      const text = times(5, () => pick(BLOCKS), '\n\nThen\n\n');
      const finished = blocksOf(draw(text));
      const renderer = new MarkdownRenderer('math', richSyntax);
      for (let end = 1; end <= text.length; end++) {
        const nodes = draw(text.slice(0, end), true, renderer);
        const label = JSON.stringify(text.slice(Math.max(0, end - 60), end));
        expect(textOf(nodes), label).not.toMatch(/[*`#$\\[\]<>!-]|http/);
        const blocks = blocksOf(nodes);
        expect(blocks, label).toEqual(finished.slice(0, blocks.length));
      }
    }
  });
});

describe('a token that only extends the last block', () => {
  const shape = (block) => [block.kind, block.text, block.kind !== 'piece' && !!block.open, block.children.map(shape)];

  function countExtended(text, sizes) {
    const parser = new MarkdownDocument(richRules(true));
    let count = 0;
    for (let end = 0, turn = 0; end < text.length; turn++) {
      const arrived = text.slice(0, (end += sizes[turn % sizes.length]));
      const { root, extended } = parser.parse(arrived, true, []);
      if (!extended) continue;
      count++;
      const parsed = new MarkdownDocument(richRules(true)).parse(arrived, true, []).root;
      expect(shape(root), JSON.stringify(arrived.slice(-120))).toEqual(shape(parsed));
    }
    return count;
  }

  it('gives the blocks that a parse gives', () => {
    let count = 0;
    for (const { markdown } of examples) count += countExtended(markdown, [1]);
    for (let seed = 1; seed <= 60; seed++) {
      const { int } = seeded(seed);
      const text = generate(seed).replaceAll('\n', seed % 3 ? '\n' : '\r\n');
      count += countExtended(text.slice(0, 1500), [int(1, 3), int(1, 8), int(1, 30)]);
      count += countExtended(soup(seed, 300), [1, 2, 5]);
    }
    for (const text of ['- Run ** now', '[a]: /u\n"title\nmore"']) countExtended(text, [1]);
    expect(count).toBeGreaterThan(3000);
  });

  it('is most of prose and of a fence', () => {
    expect(countExtended('Some words, **bold** ones too. '.repeat(20), [4])).toBeGreaterThan(150);
    expect(countExtended(`\`\`\`js\n${'if (a) {\n\n  b();\n}\n'.repeat(40)}`, [4])).toBeGreaterThan(160);
  });

  it('leaves the next parse what was drawn of the blocks before it', () => {
    const renderer = new MarkdownRenderer('', richSyntax);
    const surroundings: any = { streaming: true, localizer: { version: 0 } };
    const [first, , , last] = ['Two', 'Two and', 'Two and three', 'Two and three\n\nFour'].map(
      (end) => (renderer.render(`*One*\n\n${end}`, [], surroundings)[0] as any).children[0],
    );
    expect(first.tag).toBe('em');
    expect(last).toBe(first);
  });
});
