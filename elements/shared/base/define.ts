/** Registers a tag unless it is taken, so that a second copy of the kit on a page is harmless. */
export function define(name: keyof HTMLElementTagNameMap, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
