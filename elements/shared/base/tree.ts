/** The host of the shadow root that holds `node`, if there is one. */
export function hostOf(node: Node): Element | undefined {
  return (node.getRootNode() as Partial<ShadowRoot>).host;
}

/** `closest`, continued through shadow roots. */
export function closestComposed(element: Element, selector: string): Element | undefined {
  for (let from: Element | undefined = element; from; from = hostOf(from)) {
    const found = from.closest(selector);
    if (found) return found;
  }
  return undefined;
}

/** `querySelector`, continued through shadow roots. */
export function deepQuery<Found extends Element>(root: ParentNode, selector: string): Found | undefined {
  for (const element of root.querySelectorAll('*')) {
    const found = element.matches(selector) ? element : element.shadowRoot && deepQuery(element.shadowRoot, selector);
    if (found) return found as Found;
  }
  return undefined;
}
