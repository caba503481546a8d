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
  for (let index = 0; index < nodes.length || index < mounted.length; index++) {
    const node = nodes[index];
    const old = mounted[index];
    if (old?.node === node) continue;
    if (old && old.dom.parentNode !== parent) {
      // A translator has swapped this node for its own, so the parent is drawn afresh.
      parent.replaceChildren();
      mounted.length = 0;
      return patch(parent, mounted, nodes);
    }
    if (node === undefined) old!.dom.remove();
    else if (!old) parent.appendChild((mounted[index] = create(node, parent)).dom);
    else if (!reuse(old, node)) old.dom.replaceWith((mounted[index] = create(node, parent)).dom);
  }
  if (mounted.length > nodes.length) mounted.length = nodes.length;
}

function create(node: ViewNode, parent: Element): Mounted {
  if (typeof node === 'string') return { node, dom: document.createTextNode(node), children: [] };
  const namespace = node.tag === 'math' ? MATHML : node.tag === 'svg' ? SVG : parent.namespaceURI;
  const dom = document.createElementNS(namespace, node.tag);
  const children: Mounted[] = [];
  setAttributes(dom, {}, node.attributes);
  Object.assign(dom, node.properties);
  node.setUp?.(dom);
  patch(dom, children, node.children);
  return { node, dom, children };
}

function reuse(mounted: Mounted, node: ViewNode): boolean {
  const old = mounted.node;
  if (typeof old === 'string' && typeof node === 'string') setText(mounted.dom as Text, node);
  else if (typeof node !== 'string' && (old as ViewElement).tag === node.tag) {
    setAttributes(mounted.dom as Element, (old as ViewElement).attributes, node.attributes);
    if (node.properties) Object.assign(mounted.dom, node.properties);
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
