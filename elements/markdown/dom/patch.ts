import type { Attributes, ViewElement, ViewNode } from './node.js';

/** A description, with the DOM node that shows it. */
export interface Mounted {
  node: ViewNode;
  readonly dom: ChildNode;
  readonly children: Mounted[];
}

const MATHML = 'http://www.w3.org/1998/Math/MathML';
const SVG = 'http://www.w3.org/2000/svg';

/** Makes the children of `parent` match `nodes`. A description that was there before costs nothing. */
export function patch(parent: Element, mounted: Mounted[], nodes: readonly ViewNode[]): void {
  // A translator swaps nodes for its own. If one of those has to change, the parent is drawn afresh.
  if (mounted.some(({ node, dom }, index) => node !== nodes[index] && dom.parentNode !== parent)) {
    parent.replaceChildren();
    mounted.length = 0;
  }
  nodes.forEach((node, index) => {
    const old = mounted[index];
    if (old && (old.node === node || reuse(old, node))) return;
    const fresh = (mounted[index] = create(node, parent));
    if (old) old.dom.replaceWith(fresh.dom);
    else parent.appendChild(fresh.dom);
  });
  while (mounted.length > nodes.length) mounted.pop()!.dom.remove();
}

function create(node: ViewNode, parent: Element): Mounted {
  if (typeof node === 'string') return { node, dom: document.createTextNode(node), children: [] };
  const namespace = node.tag === 'math' ? MATHML : node.tag === 'svg' ? SVG : parent.namespaceURI;
  const dom = document.createElementNS(namespace, node.tag);
  const children: Mounted[] = [];
  setAttributes(dom, {}, node.attributes);
  node.setUp?.(dom);
  patch(dom, children, node.children);
  return { node, dom, children };
}

function reuse(mounted: Mounted, node: ViewNode): boolean {
  const old = mounted.node;
  if (typeof old === 'string' && typeof node === 'string') setText(mounted.dom as Text, node);
  else if (typeof node !== 'string' && (old as ViewElement).tag === node.tag) {
    setAttributes(mounted.dom as Element, (old as ViewElement).attributes, node.attributes);
    if ((old as ViewElement).children !== node.children) patch(mounted.dom as Element, mounted.children, node.children);
  } else return false;
  mounted.node = node;
  return true;
}

/** Writes only what differs, which leaves a selection in the rest alone. A translator may have rewritten the node. */
function setText(dom: Text, text: string): void {
  const old = dom.data;
  if (text.slice(0, old.length) === old) return dom.appendData(text.slice(old.length));
  let shared = 0;
  while (old[shared] === text[shared]) shared++;
  dom.replaceData(shared, old.length, text.slice(shared));
}

function setAttributes(element: Element, old: Attributes, attributes: Attributes): void {
  if (old === attributes) return;
  // In Chromium, `removeAttribute` leaves an empty `style` behind if that was set through the object model.
  for (const name in old) if (attributes[name] === undefined) element.toggleAttribute(name, false);
  for (const name in attributes) {
    const value = attributes[name];
    if (value === undefined || value === old[name]) continue;
    // A strict content security policy refuses the attribute, and allows the object model.
    if (name === 'style') (element as HTMLElement).style.cssText = value;
    else element.setAttribute(name, value);
  }
}
