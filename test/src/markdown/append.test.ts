import { describe, expect, it } from 'vitest';
import { extras } from '../../../elements/markdown/extras/lazy.js';
import { MarkdownRenderer } from '../../../elements/markdown/renderer.js';
import { richSyntax } from '../../../elements/markdown/rich-syntax.js';
import { SYNTAX } from '../../elements/markdown/texts.js';
import { draw, generate, seeded, textOf } from './support.js';

await extras.highlight.load();

const STARTS = ['Go', 'Go', '**Go', '- Go', '> Go', '1. Go', '# Go', '```\ngo', '```\n\nGo', ''];
const WORDS = [
  ' ',
  ' ',
  ' one',
  ' two words',
  'x',
  '12',
  ', ',
  '. ',
  ':',
  "'s",
  '中文。',
  'www',
  'http',
  '@',
  '**',
  '__',
];

/** Streams a text in small tokens, and expects each that is appended to give what drawing it afresh gives. */
function countAppended(text, seed, features = 'math') {
  const { int } = seeded(seed);
  const renderer = new MarkdownRenderer(features, richSyntax);
  let appended = 0;
  for (let end = 1; end < text.length; end += int(1, 7)) {
    const arrived = text.slice(0, end);
    const nodes = renderer.append(arrived);
    if (!nodes) {
      draw(arrived, true, renderer);
      continue;
    }
    appended++;
    const afresh = draw(arrived, true, new MarkdownRenderer(features, richSyntax));
    if (JSON.stringify(nodes) !== JSON.stringify(afresh)) expect(nodes, JSON.stringify(arrived)).toEqual(afresh);
  }
  return appended;
}

function append(before, added, features = '') {
  const renderer = new MarkdownRenderer(features, richSyntax);
  draw(before, true, renderer);
  const nodes = renderer.append(before + added);
  return nodes && textOf(nodes);
}

describe('a token that only lengthens the last text', () => {
  it('is appended to prose and to plain code', () => {
    expect(append('A **bold** wo', 'rd, and more')).toBe('A bold word, and more');
    expect(append('- One\n- Two wo', 'rds')).toBe('OneTwo words');
    expect(append('```js\nlet a', ' = 1;\nlet b')).toBe('jslet a = 1;\nlet b');
  });

  it.each([
    ['the end of an address', 'See www.example.com', ' now', ''],
    ['a formula', 'So $a + b', ' c', 'math'],
    ['code with colours', '```js\nle', 't', 'highlight'],
    ['code with a renderer', '```csv\na,b', ',c', 'code:csv'],
    ['text above a footnote', 'A[^1]\n\n[^1]: Some words\n\nSome words', ' more', ''],
  ])('is drawn in full for %s', (_, before, added, features) => {
    expect(append(before, added, features)).toBeUndefined();
  });

  it('gives the nodes of a fresh drawing, whatever came before', () => {
    let appended = 0;
    for (let seed = 1; seed <= Number(process.env.SEEDS ?? 100); seed++) {
      const { pick, times, int } = seeded(seed);
      // Only a line that starts with a letter is appended to, and only until a mark such as `$` or `[` is in it.
      const piece = () => pick(int(0, 5) ? WORDS : SYNTAX);
      appended += countAppended(
        times(8, () => `${pick(STARTS)}${times(15, piece)}\n\n`),
        seed,
      );
      if (seed % 10 === 0) appended += countAppended(generate(seed).slice(0, 1500), seed);
    }
    expect(appended).toBeGreaterThan(1000);
  });
});
