import { afterEach, describe, expect, it } from 'vitest';
import { typeset } from '../../../elements/markdown/extras/math.js';
import { WorkMeter } from '../../../elements/markdown/parse/limits.js';
import { MarkdownRenderer } from '../../../elements/markdown/renderer.js';
import { richSyntax } from '../../../elements/markdown/rich-syntax.js';
import { SYNTAX } from '../../elements/markdown/texts.js';
import { capped, draw, elementsOf, isPlain, seeded, soup, textOf } from './support.js';

const { add } = WorkMeter.prototype;
afterEach(() => void (WorkMeter.prototype.add = add));

/** The parser's work while `run` runs, in lines read. */
function workOf(run) {
  let total = 0;
  WorkMeter.prototype.add = function (work) {
    total += work;
    add.call(this, work);
  };
  run();
  return total;
}

describe("the parser's work", () => {
  const REPEATED = [
    ...['[', '![', '[a](', '[a](b) ', '[[a]', '*a ', '*a **a ', '_a', '~~a ', '`a``', '<a ', '<!--', 'a@', 'www.a'],
    ...['\\(', '$a', '$$', 'word ', 'a', 'a\n', '|', '|-', '[a]: ', '[^a]', '&a', '😀', 'C:\\a', '<b>', '\\boxed{'],
    ...[
      '\n\na',
      '\n- a',
      '\n1. a\n- b',
      '\n- a\n b',
      '\n> a\nb',
      '\n\n$$\na\n\nb\n$$\n\nSome',
      '\n\\begin{cases}',
      '\n<details>a</details>',
    ],
  ].map((unit) => ['start ', unit]);
  const INSIDE = [
    ['|a|b|\n|-|-|', '\n|$c|d$|e|'],
    ['- a\n  ```', '\nb'],
    ['```import a;', '\nb'],
    ['def a():', '\n    b'],
    ['```markdown', '\n```js\na\n```\n'],
    ['<details>\n<summary>a</summary>', '\n\nb'],
    ['> [!NOTE]', '\n> a\n>'],
    ['1. a', '\n- b'],
  ];
  for (const [start, unit] of [...REPEATED, ...INSIDE]) {
    it(`grows linearly in a stream of ${JSON.stringify(start + unit)}`, () => {
      // Filler between the syntax keeps a long text under the limit on elements.
      const stretch = unit.includes('\n') ? unit + ' word'.repeat(5) : unit.repeat(4) + 'x'.repeat(100);
      const text = `${start}${stretch.repeat(90_000 / stretch.length)}) end`;
      const renderer = new MarkdownRenderer('', richSyntax);
      const [, second, third] = [0, 1, 2].map((part) =>
        workOf(() => {
          for (let end = 500; end <= 30_000; end += 500) draw(text.slice(0, part * 30_000 + end), true, renderer);
        }),
      );
      // If the whole were quadratic, the last third would take 1.67 times the work of the one before.
      expect(third).toBeLessThan(second * 1.25);
      const nodes = draw(text, false, renderer);
      expect(isPlain(nodes)).toBe(false);
      expect(textOf(nodes)).toContain('end');
      expect(elementsOf(nodes).length).toBeLessThan(text.length);
    });
  }

  it('stops once a stream is past a limit', () => {
    const renderer = new MarkdownRenderer('', richSyntax);
    const text = '- a\n'.repeat(20_000);
    expect(isPlain(draw(text, true, renderer))).toBe(true);
    expect(workOf(() => draw(`${text}- b`, true, renderer))).toBe(0);
    expect(isPlain(draw('- a', true, renderer))).toBe(false);
  });
});

describe('a text under the size limit', () => {
  const HEAVY = [
    ...['- a\n', 'a\n\n', '*a* ', '[a](b) ', '![a](b) ', '$x$ ', '```\na\n```\n', '> [!TIP]\n\n', 'שלום '].map(
      (unit) => ['', unit],
    ),
    ['|a|b|\n|-|-|\n', '|c|d|\n'],
    ['```js\n', 'f(1, "a");\n'],
    [`${'- '.repeat(60)}\`\`\`\n`, '\n'],
    ['', '> - a\nb\n'],
    ['', `\\boxed{${'\\a'.repeat(100)}`],
  ];
  for (const [start, unit] of HEAVY) {
    it(`shows as written when it is 1.9 MB of ${JSON.stringify(unit)}`, () => {
      const text = start + unit.repeat(1_900_000 / unit.length);
      let nodes;
      expect(workOf(() => (nodes = capped(unit, () => draw(text))))).toBeLessThan(1_100_000);
      expect(isPlain(nodes)).toBe(true);
      expect(textOf(nodes.slice(1)) === text).toBe(true);
    });
  }

  it('counts each symbol of a formula and each number of a marker', () => {
    const sum = `${'a+'.repeat(500)}b`;
    for (const unit of [
      ...[
        `$$${sum}$$`,
        `\\(${sum}\\)`,
        `\\boxed{${sum}}`,
        `\\begin{align}${sum}\\end{align}`,
        `\`\`\`math\n${sum}\n\`\`\``,
      ],
      `\\[${sum}\\begin{matrix}a\\\\[1em]b\\end{matrix}\\]`,
      '$\\iff\\iff\\LaTeX\\LaTeX\\LaTeX$ '.repeat(30),
      `[${'1,'.repeat(200)}1]`,
    ]) {
      const text = `[1]: https://example.com\n\n${`${unit}\n\n`.repeat(100_000 / unit.length)}`;
      expect(isPlain(draw(text)), unit.slice(0, 30)).toBe(true);
    }
    const proof = 'Since the sum of the first terms is \\(x^2 + 1\\), the claim holds for the next one too.\n\n';
    expect(isPlain(draw(proof.repeat(150_000 / proof.length)))).toBe(false);
  });

  it('is formatted when it is only long', () => {
    const paragraphs = `${'Some words here. '.repeat(30)}\n\n`.repeat(3700);
    const list = '- An item with **bold** words\n'.repeat(5000);
    const table = `|a|b|c|d|\n|-|-|-|-|\n${'|one|two|3|4|\n'.repeat(4000)}`;
    const code = `\`\`\`js\n${'const answer = compute(1, 2, 3);\n'.repeat(10_000)}`;
    expect([paragraphs, list, table, code].map((text) => isPlain(draw(text)))).toEqual([false, false, false, false]);
  });

  it('makes a bounded number of elements, whatever syntax it repeats', () => {
    for (let seed = 1; seed <= 120; seed++) {
      const { int, pick, times } = seeded(seed * 7919);
      const [start, unit] = [times(int(0, 2), () => pick(SYNTAX)), times(int(1, 3), () => pick(SYNTAX))];
      const text = start + unit.repeat(pick([8000, 100_000]) / unit.length);
      const nodes = capped([start, unit], () => draw(text, seed % 2 === 0));
      expect(elementsOf(nodes).length, JSON.stringify([start, unit])).toBeLessThan(100_000);
    }
  });

  it('survives syntax in no order at every character', () => {
    for (let seed = 200; seed < 240; seed++) {
      const renderer = new MarkdownRenderer('math', richSyntax);
      const text = `${soup(seed, 200)}\n\nend`;
      capped(seed, () => [...text].forEach((_, end) => draw(text.slice(0, end), true, renderer)));
      expect(textOf(draw(text, false, renderer)), `seed ${seed}`).toContain('end');
    }
  });
});

describe('a formula', () => {
  const raw = String.raw;

  it('stays as source if it asks for more than its length can pay for', () => {
    for (const tex of [
      ...['{99999999}', ' {1e9}', '{0x7fffffff}', '{{9}9999999}', '{Infinity}'].map(
        (count) => raw`\begin{alignat}${count}a&b\end{alignat}`,
      ),
      raw`\begin{alignedat}{99999999}a&b\end{alignedat}`,
      raw`\begin{align at}{99999999}a&b\end{align at}`,
      raw`\begin{alig%
      nat}{99999999}a&b\end{alignat}`,
      raw`\def\a{${'x'.repeat(3000)}}${raw`\a`.repeat(900)}`,
      `${raw`\sqrt{`.repeat(900)}x${'}'.repeat(900)}`,
    ]) {
      expect(capped(tex, () => typeset(tex, true))).toBeUndefined();
    }
    expect(typeset(raw`\begin{alignat}{2}a&=b&c&=d\end{alignat}`, true)).toBeDefined();
  });

  it('makes a bounded tree from any mix of commands', () => {
    const WRAPPERS =
      raw`\frac{@}{@} \sqrt[@]{@} {@}^{@} \left(@\right) \boxed{@} \text{$@$} \pmb{@} \ce{@} \overbrace{@} \mathchoice{@}{@}{@}{@}
      \bra{@} \Set{@} \xrightarrow{@} \sideset{_@}{^@}\sum \prescript{@}{@}{@} \mod{@} \substack{@\\@} \operatorname{@} \phantom{@} \not{@}
      \begin{matrix}@&@\\@\end{matrix} \begin{array}{cc}@\end{array} \begin{alignat}{@}@\end{alignat} \char"@ \rule{@em}{@em} \hspace{@em}
      \begin{CD}@@>>>@\end{CD} \bordermatrix{@&@\cr@} \multicolumn{@}{c}{@} \color{@} \tag{@} \dv[@]{@} \xmat{@}{@}{@} \genfrac(){@pt}{@}{@}{@}`.split(
        /\s+/,
      );
    const ATOMS = raw`x 9 99999999 1e9 -1 & \\ ' \dots \relax`.split(' ');
    let typesetCount = 0;
    for (let seed = 1; seed <= 1500; seed++) {
      const { int, pick } = seeded(seed * 7919);
      const make = (depth) => (depth ? pick(WRAPPERS).replaceAll('@', () => make(int(0, depth - 1))) : pick(ATOMS));
      // One wrapper inside itself shows any command that builds its argument twice.
      const wrapper = pick(WRAPPERS);
      const nest = (depth) => (depth ? wrapper.replace('@', () => nest(depth - 1)).replace(/@(?![>@])/g, 'x') : 'x');
      const tex = (seed % 3 ? make(3).repeat(pick([1, 1, 40])) : nest(pick([3, 30, 100]))).slice(0, 8192);
      const node = capped(tex, () => typeset(tex, true));
      if (node) typesetCount++;
      expect(elementsOf(node ? [node] : []).length, tex).toBeLessThanOrEqual(8001);
    }
    expect(typesetCount).toBeGreaterThan(300);
  });
});
