import '../../../elements/markdown/define.js';
import { lazyRich } from '../../../elements/markdown/lazy-rich.js';
import { examplesOf } from './texts.js';

export { generate, seeded, soup } from './texts.js';

before(() => lazyRich.load());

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
  if (node.matches('.code-header, svg, ghost-copy-button')) return '';
  if (node.matches('.alert')) return `<alert>${[...node.childNodes].map(outline).join('')}</alert>`;
  if (tag === 'slot') return `{${node.name}}`;
  if (tag === 'math') return '<math>';
  const inner = [...node.childNodes].map(outline).join('');
  if (/^(div|span|thead|tbody)$/.test(tag)) return inner;
  return /^(br|hr|img|input)$/.test(tag) ? `<${tag}>` : `<${tag}>${inner}</${tag}>`;
}

export async function specExamples() {
  return examplesOf(await (await fetch('/node_modules/commonmark-spec/spec.txt')).text());
}
