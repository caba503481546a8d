// Texts for the tests of Markdown, in the browser and in Node.

/** The examples in the CommonMark specification. */
export function examplesOf(spec) {
  const examples = spec.replaceAll('→', '\t').matchAll(/^`{32} example\n([^]*?)^\.\n([^]*?)^`{32}$/gm);
  return [...examples].map(([, markdown, html], index) => ({ number: index + 1, markdown, html }));
}

export function seeded(seed) {
  let state = Math.imul(seed, 2654435761) >>> 0;
  const int = (min, max) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return min + Math.floor((state / 2 ** 32) * (max - min + 1));
  };
  const pick = (items) => items[int(0, items.length - 1)];
  const times = (count, make, glue = '') => Array.from({ length: count }, (_, index) => make(index)).join(glue);
  return { int, pick, times };
}

const INLINE = [
  ...['word', 'two words', 'and so on.', '**bold text**', '*em*', '_under_', '~~gone~~', '`code`', '😀', '中文。'],
  ...['[link](https://example.com/a)', '[late]', '[text][late]', 'note[^1]', 'note[^b]', 'https://example.com/b'],
  ...['$x^2$', '\\(a_1\\)', '$5', '&copy;', '<br>', '<T>', '\\*', '![alt](https://example.invalid/i.png)'],
  ...['$ a_1 $', '$P(X|Y)$', '`a|b`', '\\boxed{1}', '2*3*4', 'C:\\a\\_b', '[1][2]', '<kbd>K</kbd>', 'H<sub>2</sub>'],
];

/** A document of nested blocks, some of them long enough to settle in the middle. */
export function generate(seed) {
  const { int, pick, times } = seeded(seed);
  const inline = (most = 6) => times(int(1, most), () => pick(INLINE), ' ');
  const count = (depth) => (depth < 2 && !int(0, 3) ? int(15, 45) : int(1, 3));
  const indent = (text, first, rest) => first + text.replaceAll('\n', `\n${rest}`);
  const list = (depth) => {
    const [marker, length] = [pick(['- ', '* ', '1. ', '7) ', '- [x] ']), count(depth)];
    const padding = ' '.repeat(marker.indexOf(' ') + 1);
    const item = () => inline() + (int(0, length) < 2 ? pick(['\n', '\n\n']) + block(depth + 1) : '');
    return times(length, () => indent(item(), marker, padding) + (int(0, 30) ? '' : '\n'), '\n');
  };
  const code = () => pick(['const a = "b"; // c', '', '/* open', 'close */', '  - x', '`t', '\tif (x) {']);
  const leaves = [
    (depth) => times(count(depth), () => inline(12), '\n'),
    () => `${pick(['#', '###'])} ${inline()}`,
    () => `${inline()}\n${pick(['===', '---'])}`,
    (depth) => `\`\`\`${pick(['js', 'py', '', 'import a;'])}\n${times(count(depth) * 2, code, '\n')}\n\`\`\``,
    (depth) => `| a | b |\n|:--|--:|\n${times(count(depth), () => `| ${inline(2)} | ${inline(2)} |`, '\n')}`,
    () => pick(['***', '    indented', '$$\na\n=\nb\n$$', '[late]: /here "title"', '[^1]: A note.', '[^b]: See[^1]']),
    () =>
      pick([
        '$$\na\n\n+ b\n$$ then',
        'So \\[\nx\n- y\n\\]',
        '\\begin{align}\na &= b\n\\end{align}',
        '```math\nx\n```',
        '[1]: https://example.com/1',
        '42.',
      ]),
    (depth) =>
      `\`\`\`markdown\n${times(count(depth), () => `# Use\n\`\`\`sh\n${times(int(1, 20), code, '\n')}\n\`\`\``, '\n')}\n\`\`\``,
    (depth) =>
      times(
        count(depth),
        () => `1. ${inline(2)}\n${pick(['', ' ', '  ', '      '])}- ${inline(2)}`,
        pick(['\n', '\n\n']),
      ),
  ];
  const details = (depth) =>
    `<details>\n<summary>${inline(2)}</summary>\n\n${blocks(count(depth + 1), depth + 1)}\n\n</details>${pick(['', ' after'])}`;
  const alert = (depth) => indent(`[!NOTE]\n${block(depth + 1)}`, '> ', '> ');
  const containers = [list, list, details, alert, (depth) => indent(blocks(count(depth + 1), depth + 1), '> ', '> ')];
  const block = (depth) => pick(depth < 3 ? [...leaves, ...containers] : leaves)(depth);
  const blocks = (length, depth) => times(length, () => block(depth) + pick(['\n', '\n', '\n', '']), '\n').trimEnd();
  return blocks(int(2, 9), 0);
}

export const SYNTAX = [
  ...[...'\n\n\n  *_`[]()<>!#-+|:$\\~&=\t\r"', '```', '> ', '- ', '1. ', '[a]: ', '[^a]', '\n\n', 'ab', 'c d'],
  ...[
    '$$',
    '\\[',
    '\\]',
    '\\begin{cases}',
    '\\end{cases}',
    '\n|-|\n',
    '<details>',
    '</details>',
    '<summary>',
    '</summary>',
  ],
  ...['<b>', '</b>', '[!TIP]', '[1]', 'C:', '    '],
];

/** Syntax in no order. */
export function soup(seed, length) {
  const { pick, times } = seeded(seed);
  return times(length, () => pick(SYNTAX));
}
