// What models write that CommonMark would read otherwise, each beside texts that must stay as they are.
import { describe, expect, it } from 'vitest';
import { MarkdownDocument } from '../../../elements/markdown/parse/document.js';
import { richRules } from '../../../elements/markdown/parse/rich-rules.js';
import { MarkdownRenderer, MAY_BE_RICH } from '../../../elements/markdown/renderer.js';
import { richSyntax } from '../../../elements/markdown/rich-syntax.js';
import { draw, seeded, textOf } from './support.js';

const { raw } = String;
const F = '```';

/** Elements as `tag(content)`, without wrappers and controls. */
function outline(nodes) {
  const outlineOne = (node) => {
    if (typeof node === 'string') return node;
    const { tag, attributes, children } = node;
    if (attributes.class === 'code-header' || tag === 'ghost-copy-button') return '';
    if (attributes.part === 'math')
      return `${/source/.test(attributes.class) ? 'source' : 'math'}(${textOf(children)})`;
    if (tag === 'br') return '\n';
    if (tag === 'pre') return `pre(${textOf(children)})`;
    if (tag === 'tr') return `[${children.map((cell) => outline(cell.children)).join()}]`;
    return /^(div|span|thead|tbody)$/.test(tag) ? outline(children) : `${tag}(${outline(children)})`;
  };
  return nodes.map(outlineOne).join('').replaceAll('\xa0', ' ');
}

const asTyped = (...texts) => texts.map((text) => [text, `p(${text})`]);
const asCode = (...lines) => lines.map((line) => [`${F}\n${line}\nb\n${F}`, `pre(${line}\nb)`]);
const HEAD = '| a | b |\n|---|---|\n';

const CASES = {
  wildcards: [
    ...asTyped('SELECT t.*, u.* FROM t', 'SELECT *, u.* FROM t', 'import a.*; import b.*;', '(.*)-(.*)', 'a.*b.*'),
    ['*Done.*, then...*sighs*', 'p(em(Done.), then...em(sighs))'],
  ],
  signs: [
    ['- > 5\n- + 3\n- - 2 points\n- > $5', 'ul(li(> 5)li(+ 3)li(- 2 points)li(> $5))'],
    ['1. * : times\n2. > 5 years', 'ol(li(* : times)li(> 5 years))'],
    ['- > Quoted', 'ul(li(blockquote(p(Quoted))))'],
    ['- - 3 eggs\n  - 2 figs', 'ul(li(ul(li(3 eggs)li(2 figs))))'],
    ['> 5 things', 'blockquote(p(5 things))'],
  ],
  prompts: [
    ['Try:\n>>> a = 2\n>>> if a:\n...     a\n2\n\nThen', 'p(Try:)pre(>>> a = 2\n>>> if a:\n...     a\n2)p(Then)'],
    ['>>> a\n> b', 'blockquote(blockquote(blockquote(p(a\nb))))'],
  ],
  'a fence that closes after code': [
    [`${F}js\na();\nb();${F}\nThen`, 'pre(a();\nb();)p(Then)'],
    [`${F}js\n{\n} ${F}\n\nThen`, 'pre({\n})p(Then)'],
    [`1. Run\n   ${F}sh\n   ls${F}\n   Then\n2. Next`, 'ol(li(Runpre(ls)Then)li(Next))'],
    [`${F}\na${F}\n${F}\nThen`, `pre(a${F})p(Then)`],
    ...asCode(`/// ${F}`, ` * ${F}`, `# strip${F}`, `s = """${F}`, `s = '${F}`, `a ${F}b${F}`, `ends in ${F}`),
  ],
  'a fence that opens after prose': [
    [`Here: ${F}js\na();\n${F}\nThen`, 'p(Here:)pre(a();)p(Then)'],
    [`One\n**Two:** ${F}\na\n${F}\n\nThen`, 'p(One\nstrong(Two:))pre(a)p(Then)'],
    [`Try \`a\` so ${F}py\na()${F}\nThen`, 'p(Try code(a) so)pre(a())p(Then)'],
    [`1. Run: ${F}sh\nls\n\npwd\n${F}\n2. Next`, 'ol(li(Run:pre(ls\n\npwd))li(Next))'],
    [`- a\n  - b: ${F}sh\n    ls\n    ${F}\n- c`, 'ul(li(aul(li(b:pre(ls))))li(c))'],
    [`> Here: ${F}js\n> a\n> ${F}\n\nThen`, 'blockquote(p(Here:)pre(a))p(Then)'],
    [
      `<details><summary>S</summary>\n\nSo: ${F}js\na()${F}\n</details>\nThen`,
      'details(summary(S)p(So:)pre(a()))p(Then)',
    ],
    [`Start with ${F}js\n\nThen`, `p(Start with ${F}js)p(Then)`],
    [`Here: ${F}a${F}\nThen`, 'p(Here: code(a)\nThen)'],
    ...asTyped(`End with ${F}\nand go on`),
  ],
  'quotes of SQL': [
    ...asTyped('DO $$ BEGIN x = 1; END $$;', 'DO $$\nBEGIN\nx = 1;\nEND\n$$;\nDO $$ BEGIN y = 2; END $$;'),
    ...asTyped('AS\n$$\nSELECT a + b\n$$ LANGUAGE sql;', 'do $$ begin x = 1; end $$;', 'DO $body$ x = 1; END $body$;'),
    ['Written as $$x=1$$; so $ab$; too', 'p(Written as math(x=1); so math(ab); too)'],
  ],
  bold: [
    ['**Note: **text and **more**', 'p(strong(Note: )text and strong(more))'],
    ['**Note: ** text', 'p(strong(Note: ) text)'],
    ['**50%**off, **Note:**text, **`a`**s', 'p(strong(50%)off, strong(Note:)text, strong(code(a))s)'],
    ['**kwargs\nNote: **bold**', 'p(**kwargs\nNote: strong(bold))'],
    ['**A** is: **B**', 'p(strong(A) is: strong(B))'],
  ],
  TeX: [
    ['$ a | b $ and $ 3 | n $', 'p(math(a|b) and math(3|n))'],
    [`${HEAD}| $ a | b $ |\n| $ a | b $ | c |`, 'table([a,b][$ a,b $][math(a|b),c])'],
    [raw`By \eqref{eq:a}, 1\textsuperscript{st} H\textsubscript{2}O`, 'p(By (eq:a), 1sup(st) Hsub(2)O)'],
    [raw`\SI{9.8}{\meter\per\second\squared}, \qty{3e8}{m.s^{-1}}`, 'p(9.8 m/s², 3×10⁸ m·s⁻¹)'],
    [raw`$\SI{5}{\kilo\newton\meter}$ $\SI{5}{\percent}$ $\eqref{a_1}$`, 'p(math(5 kN·m) math(5 %) math((a_1)))'],
    [raw`$1\textsuperscript{st}$ $\text{2\textsuperscript{nd}}$`, 'p(math(1st) math(2nd))'],
    ...asTyped(raw`\SI{1}{\furlong}`, raw`The \eqref command`, '$ ls | wc $'),
  ],
  'rows with blank lines between them': [
    ['| a | b |\n\n|---|---|\n\n| 1 | 2 |\n\n| - | - |\n\nThen', 'table([a,b][1,2][-,-])p(Then)'],
    [`${HEAD}| 1 | 2 |\n\n| 3 | 4 |`, 'table([a,b][1,2][3,4])'],
    [`${HEAD}| 1 | 2 |\n\n${HEAD}| 3 | 4 |`, 'table([a,b][1,2])table([a,b][3,4])'],
    [`${HEAD}| 1 | 2 |\n\n|x| is small`, 'table([a,b][1,2])p(|x| is small)'],
  ],
};

function streamed(text, size, see = (nodes) => nodes) {
  const renderer = new MarkdownRenderer('math', richSyntax);
  for (let end = size; end < text.length; end += size) see(draw(text.slice(0, end), true, renderer));
  return draw(text, false, renderer);
}

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  it.each(cases)('%j', (text, expected) => {
    expect(outline(draw(text))).toBe(expected);
    expect(outline(streamed(text, 1))).toBe(expected);
    if (!MAY_BE_RICH.test(text)) expect(outline(draw(text, false, new MarkdownRenderer('math')))).toBe(expected);
  });
});

it('settles a mix of them into the blocks of one parse', () => {
  const texts = Object.values(CASES).flatMap((cases) => cases.map(([text]) => text));
  const shape = (block) => [block.kind, block.text, block.children.map(shape)];
  const parse = (text, step) => shape(new MarkdownDocument(richRules(true), step).parse(text, false, []).root);
  for (let seed = 1; seed <= 150; seed++) {
    const { pick, times } = seeded(seed);
    const text = times(8, () => pick(texts), pick(['\n', '\n\n']));
    expect(parse(text, 1), JSON.stringify(text)).toEqual(parse(text, Infinity));
    expect(outline(streamed(text, 7)), JSON.stringify(text)).toBe(outline(draw(text)));
  }
});

it('streams a fence after prose and rows that stand apart without showing their marks', () => {
  const text = `Here: ${F}js\na\n${F}\n\n| a | b |\n\n|---|---|\n\n| 1 | 2 |\n\n| 3 | 4 |\n\nThen`;
  streamed(text, 1, (nodes) => expect(outline(nodes)).not.toMatch(/[`|]|js/));
});
