// Reads the page as the reader sees it, through shadow roots and slots.
import { h, type ViewNode } from '../dom/node.js';

/** Tells which content lies in a selection. The walk reports each place to it, in the order of the screen. */
export class Bounds {
  /** How many of the selection's two ends the walk has passed. */
  passed: number;

  /** Without a range, all content is inside. */
  constructor(private readonly range?: AbstractRange) {
    this.passed = range ? 0 : 1;
  }

  get isInside(): boolean {
    return this.passed === 1;
  }

  /** The offsets of the ends that lie directly in `node`. */
  endsIn(node: Node): number[] {
    const { range } = this;
    return [
      ...(range?.startContainer === node ? [range.startOffset] : []),
      ...(range?.endContainer === node ? [range.endOffset] : []),
    ];
  }
}

function readText(node: Text, style: CSSStyleDeclaration, inPre: boolean, bounds: Bounds): ViewNode[] {
  let text = '';
  let from = 0;
  for (const offset of bounds.endsIn(node)) {
    if (bounds.isInside) text += node.data.slice(from, offset);
    bounds.passed++;
    from = offset;
  }
  if (bounds.isInside) text += node.data.slice(from);
  if (!text || (style.userSelect ?? style.getPropertyValue('-webkit-user-select')) === 'none') return [];
  if (inPre) return [text];
  if (!/^(?:pre|break-spaces)/.test(style.whiteSpace)) return [text.replace(/[ \t\n]+/g, ' ')];
  return text.split('\n').flatMap((line, index) => (index ? [h('br'), line] : [line]));
}

function readChildren(element: Element, style: CSSStyleDeclaration, inPre: boolean, bounds: Bounds): ViewNode[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  const parent = element.shadowRoot ?? element;
  const children = assigned.length ? assigned : [...parent.childNodes];
  // An end that lies in a host or a slot counts as before or after all that it shows.
  const ownEnds = bounds
    .endsIn(element)
    .map((offset) => (offset && (assigned.length || element.shadowRoot) ? children.length : offset));
  const ends = ownEnds.concat(element.shadowRoot ? bounds.endsIn(parent) : []);
  const pass = (index: number) => (bounds.passed += ends.filter((offset) => offset === index).length);
  const nodes = children.flatMap((child, index) => {
    pass(index);
    if (child instanceof Text) return readText(child, style, inPre, bounds);
    return child instanceof Element ? readElement(child, bounds, inPre) : [];
  });
  pass(children.length);
  return nodes;
}

/** The element with what it shows of the content within `bounds`. Any box without a meaning is a `div` or a `span`. */
export function readElement(element: Element, bounds = new Bounds(), inPre = false): ViewNode[] {
  if (bounds.passed > 1) return [];
  const style = getComputedStyle(element);
  const { localName, parentElement } = element;
  const wasInside = bounds.isInside;
  const children = readChildren(element, style, inPre || localName === 'pre', bounds);
  const isWhole = wasInside && bounds.isInside;
  const isFolded = parentElement?.matches('details:not([open])') && localName !== 'summary';
  if (style.display === 'none' || isFolded || !(children.length || isWhole)) return [];
  // Markdown's pieces are boxes only for speed, and the parts of an inline flex box stand in one line.
  const isBox =
    !/^(?:inline|contents)/.test(style.display) &&
    !element.matches('span.piece, span.group') &&
    !(parentElement && getComputedStyle(parentElement).display === 'inline-flex');
  const isGeneric = /^(?:span|div|slot|article|section|figure)$|-/.test(localName);
  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  return [h(isGeneric ? (isBox ? 'div' : 'span') : localName, attributes, children)];
}
