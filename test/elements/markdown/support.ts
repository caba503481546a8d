import '../../../elements/markdown/define.js';

const mounted: Element[] = [];
afterEach(() => mounted.splice(0).forEach((element) => element.remove()));

export async function show(text, properties = {}) {
  const element = Object.assign(document.createElement('ghost-markdown'), { text }, properties);
  mounted.push(document.body.appendChild(element));
  await element.updateComplete;
  return element;
}

export async function set(element, properties) {
  await Object.assign(element, properties).updateComplete;
}

/** Streams `text` in chunks of the given sizes, over and over, without waiting for anything that loads. */
export function stream(element, text, sizes = [1], afterChunk?) {
  element.streaming = true;
  for (let end = element.text.length, turn = 0; end < text.length; turn++) {
    end += sizes[turn % sizes.length];
    element.text = text.slice(0, end);
    element.performUpdate();
    afterChunk?.(element.text);
  }
}

export const rootOf = (element) => element.shadowRoot.querySelector('.root');
export const all = (element, selector): any[] => [...rootOf(element).querySelectorAll(selector)];
export const one = (element, selector) => rootOf(element).querySelector(selector);
export const textOf = (element) => rootOf(element).textContent;

/** Every node, attribute and text-node boundary, as one string. */
export function snapshot(node) {
  if (node.localName === 'ghost-markdown') return snapshot(rootOf(node));
  if (node instanceof Text) return JSON.stringify(node.data);
  const attributes = [...node.attributes].map(({ name, value }) => ` ${name}=${value}`).sort();
  return `<${node.localName}${attributes.join('')}>${[...node.childNodes].map(snapshot).join('')}</>`;
}

/** The content as plain HTML, without the kit's frames, groups and attributes. */
export function outline(node) {
  if (node.localName === 'ghost-markdown') return outline(rootOf(node));
  if (node instanceof Text) return node.data;
  const tag = node.localName;
  if (node.matches('.code-header')) return '';
  if (tag === 'slot') return `{${node.name}}`;
  if (tag === 'math') return '<math>';
  const inner = [...node.childNodes].map(outline).join('');
  if (/^(div|span|thead|tbody)$/.test(tag)) return inner;
  return /^(br|hr|img|input)$/.test(tag) ? `<${tag}>` : `<${tag}>${inner}</${tag}>`;
}

export async function specExamples() {
  const spec = await (await fetch('/node_modules/commonmark-spec/spec.txt')).text();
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
    (depth) => `\`\`\`${pick(['js', 'py', ''])}\n${times(count(depth) * 2, code, '\n')}\n\`\`\``,
    (depth) => `| a | b |\n|:--|--:|\n${times(count(depth), () => `| ${inline(2)} | ${inline(2)} |`, '\n')}`,
    () => pick(['***', '    indented', '$$\na\n=\nb\n$$', '[late]: /here "title"', '[^1]: A note.', '[^b]: See[^1]']),
  ];
  const containers = [list, list, (depth) => indent(blocks(count(depth + 1), depth + 1), '> ', '> ')];
  const block = (depth) => pick(depth < 3 ? [...leaves, ...containers] : leaves)(depth);
  const blocks = (length, depth) => times(length, () => block(depth) + pick(['\n', '\n', '\n', '']), '\n').trimEnd();
  return blocks(int(2, 9), 0);
}

const SOUP = [...'\n\n\n  *_`[]()<>!#-+|:$\\~&=\t\r"', '```', '> ', '- ', '1. ', '[a]: ', '[^a]', '\n\n', 'ab', 'c d'];

/** Syntax in no order. */
export function soup(seed, length) {
  const { pick, times } = seeded(seed);
  return times(length, () => pick(SOUP));
}
