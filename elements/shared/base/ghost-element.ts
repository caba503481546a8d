import { adoptStyles, isServer, LitElement, type PropertyValues } from 'lit';
import { Localizer } from '../i18n/localizer.js';
import { carryOver } from './served.js';
import { hostOf } from './tree.js';

/** Marks the kit's elements, also those of another copy on the page. */
const GHOST = Symbol.for('ghost-ui.element');

export function isGhostElement(node: unknown): node is GhostElement {
  return node instanceof Element && GHOST in node;
}

/**
 * Markup from a server stays until the element has its data, and is then replaced within one frame. It is not
 * patched, because it lacks whatever loads lazily or depends on the viewport, and so could never match.
 */
export class GhostElement extends LitElement {
  /** @internal */
  readonly [GHOST] = true;
  protected readonly localizer = new Localizer(this);
  /** The shadow root still holds a server's markup. */
  protected served = false;

  /** @internal The element that drew this one, which is still known after this one has been removed. */
  owner?: Element;

  constructor() {
    super();
    // Without a root, a server's events and lookups cannot pass from this element's children to the element.
    if (isServer) this.attachShadow({ mode: 'open' });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.owner = hostOf(this);
  }

  /** @internal Applies properties that a script has just set, on this element or on those that drew it. */
  flush(): void {
    if (isGhostElement(this.owner)) this.owner.flush();
    if (this.isConnected) this.performUpdate();
  }

  protected t(...request: Parameters<Localizer['text']>): string {
    return this.localizer.text(...request);
  }

  /** Whether the element has what it needs to replace a server's markup. */
  protected get hasData(): boolean {
    return true;
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    this.served = !!this.shadowRoot?.firstChild;
    return this.served ? this.shadowRoot! : super.createRenderRoot();
  }

  protected override shouldUpdate(): boolean {
    // Inside another element's served markup, it is that element which replaces this one.
    return !this.served || (this.hasData && !isGhostElement(hostOf(this)));
  }

  protected override update(changed: PropertyValues): void {
    if (this.served) {
      const root = this.shadowRoot!;
      void this.updateComplete.then(carryOver(root));
      root.replaceChildren();
      adoptStyles(root, (this.constructor as typeof GhostElement).elementStyles);
      this.served = false;
    }
    super.update(changed);
  }
}
