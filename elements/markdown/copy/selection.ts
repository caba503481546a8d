import { isGhostElement } from '../../shared/base/ghost-element.js';
import { hostOf } from '../../shared/base/tree.js';
import type { ViewNode } from '../dom/node.js';
import { toHtml, toPortable, toText } from './portable.js';
import { Bounds, readElement } from './read.js';

/** A selection within one of these is words, and not a list or a table. */
const WRAPPER = /^(?:p|h[1-6]|li|t[hd]|blockquote|details|summary)$/;
const WRAPPER_OF_MANY = /^(?:[uo]l|table|thead|tbody|tr)$/;

function shadowRootsIn(parent: ParentNode): ShadowRoot[] {
  return [...parent.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
    shadowRoot ? [shadowRoot, ...shadowRootsIn(shadowRoot)] : [],
  );
}

/** The elements around a node, from the inside out, as they are drawn. */
export function ancestorsOf(node: Node): Element[] {
  const parent = (node as Element).assignedSlot ?? node.parentElement ?? hostOf(node);
  return [...(node instanceof Element ? [node] : []), ...(parent ? ancestorsOf(parent) : [])];
}

/** The selection with its true ends, which a browser hides in the shadow roots that it is not told of. */
export function readRange(selection: Selection): StaticRange | undefined {
  const [outer] = selection.getComposedRanges();
  const around = outer && commonAncestor(outer);
  if (!around) return undefined;
  return selection.getComposedRanges({ shadowRoots: shadowRootsIn(around.parentNode!) })[0];
}

export function commonAncestor({ startContainer, endContainer }: StaticRange): Element | undefined {
  const aroundEnd = ancestorsOf(endContainer);
  return ancestorsOf(startContainer).find((element) => aroundEnd.includes(element));
}

function holdsMarkdown(node: ViewNode): boolean {
  return typeof node !== 'string' && (node.attributes.class === 'root' || node.children.some(holdsMarkdown));
}

function unwrap(nodes: readonly ViewNode[]): readonly ViewNode[] {
  const [only] = nodes;
  if (nodes.length !== 1 || typeof only === 'string') return nodes;
  const { tag, children } = only!;
  return WRAPPER.test(tag) || (WRAPPER_OF_MANY.test(tag) && children.length === 1) ? unwrap(children) : nodes;
}

/** The selection, if it starts or ends in the kit's elements and holds Markdown. */
function readSelection(): readonly ViewNode[] | undefined {
  const selection = getSelection();
  // Older browsers cannot tell where a selection lies in a shadow root, and copy it their own way.
  const range = selection && 'getComposedRanges' in selection && readRange(selection);
  if (
    !range ||
    range.collapsed ||
    ![range.startContainer, range.endContainer].flatMap(ancestorsOf).some(isGhostElement)
  )
    return undefined;
  const common = commonAncestor(range)!;
  const bounds = new Bounds(range);
  const nodes = readElement(ancestorsOf(common).find((element) => element.matches('ghost-markdown')) ?? common, bounds);
  return bounds.passed === 2 && nodes.some(holdsMarkdown) ? unwrap(toPortable(nodes)) : undefined;
}

/** Replaces what the browser would copy, which has the theme's colours and a formula's symbols one to a line. */
function handleCopy(event: ClipboardEvent): void {
  const target = event.composedPath()[0] as HTMLElement;
  if (event.defaultPrevented || target.isContentEditable || target.matches?.('input, textarea')) return;
  const nodes = readSelection();
  if (!nodes?.length) return;
  event.preventDefault();
  event.clipboardData!.setData('text/plain', toText(nodes));
  event.clipboardData!.setData('text/html', toHtml(nodes));
}

/** The listener is on the window, so that the page's own come first. */
export function watchCopying(): void {
  addEventListener('copy', handleCopy);
}
