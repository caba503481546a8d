import { LitElement } from 'lit';
import { Localizer } from '../i18n/localizer.js';

/** Marks the kit's elements, also those of another copy on the page. */
const GHOST = Symbol.for('ghost-ui.element');

export function isGhostElement(node: unknown): node is GhostElement {
  return node instanceof Element && GHOST in node;
}

export class GhostElement extends LitElement {
  /** @internal */
  readonly [GHOST] = true;
  protected readonly localizer = new Localizer(this);

  protected t(...request: Parameters<Localizer['text']>): string {
    return this.localizer.text(...request);
  }
}
