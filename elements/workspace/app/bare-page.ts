/** Whether `element` is all that there is in a page with no styles, which the browser would give a margin and a serif font. */
export function fillsBarePage(element: HTMLElement): boolean {
  if (document.querySelector('style, link[rel~="stylesheet"], [style]') || document.adoptedStyleSheets.length)
    return false;
  for (let inner: Element = element; inner !== document.body; inner = inner.parentElement) {
    if (!inner.parentElement) return false;
    const isContent = (node: Node) =>
      node instanceof Element ? !node.matches('script, template') : node instanceof Text && !!node.data.trim();
    if ([...inner.parentElement.childNodes].some((node) => node !== inner && isContent(node))) return false;
  }
  return true;
}
