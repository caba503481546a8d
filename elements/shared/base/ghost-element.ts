import { adoptStyles, isServer, LitElement, type CSSResultGroup, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { isRecord } from '../../../runtime/equal.js';
import { Localizer } from '../i18n/localizer.js';
import { noticeStyles } from '../templates/notice.js';
import { baseStyles, buttonStyles } from '../theme/base.js';
import { keepInputFromPage } from './page-input.js';
import { carryOverTyping } from './server-markup.js';
import { hostOf } from './tree.js';

/** Marks the kit's elements, also those of another copy on the page. */
const GHOST = Symbol.for('ghost-ui.element');

export function isGhostElement(node: unknown): node is GhostElement {
  return isRecord(node) && GHOST in node;
}

/** The styles of an element that may show buttons and notices. */
export const commonStyles = [baseStyles, buttonStyles, noticeStyles];

/**
 * The one base class. It gives an element its strings, and takes over from a server's markup. All other shared
 * behaviour is in controllers.
 *
 * A server's markup stays until the element has its data, and is then replaced within one frame. It is not patched,
 * because it lacks whatever depends on the viewport, and so could never match.
 */
export class GhostElement extends LitElement {
  static override styles: CSSResultGroup = commonStyles;

  /** @internal */
  readonly [GHOST] = true;
  /** @internal */
  readonly localizer = new Localizer(this);
  /** @internal Names this element's view state within that of the element that drew it. */
  @property({ attribute: false }) stateKey?: string;
  /** @internal The host of the shadow root that this element is in. It is still known after the element is removed. */
  drawnBy?: Element;
  /** @internal Code that the element is waiting for, and so `updateComplete` is too. */
  loading?: Promise<void>;

  /** The shadow root still holds a server's markup. */
  protected hasServerMarkup = false;

  constructor() {
    super();
    // Without a shadow root, a server's events and lookups cannot pass from this element's children to the element.
    if (isServer) this.attachShadow({ mode: 'open' });
  }

  override connectedCallback(): void {
    this.drawnBy = hostOf(this);
    if (!isServer && !isGhostElement(this.drawnBy)) keepInputFromPage(this);
    super.connectedCallback();
  }

  protected t(...request: Parameters<Localizer['text']>): string {
    return this.localizer.text(...request);
  }

  /** Whether the element has what it needs to replace a server's markup. */
  protected get hasData(): boolean {
    return true;
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    this.hasServerMarkup = !!this.shadowRoot?.firstChild;
    return this.hasServerMarkup ? this.shadowRoot! : super.createRenderRoot();
  }

  protected override shouldUpdate(): boolean {
    // An element inside another's server markup never updates: the outer element replaces it.
    return !this.hasServerMarkup || (!isGhostElement(this.drawnBy) && this.hasData);
  }

  protected override update(changed: PropertyValues): void {
    if (this.hasServerMarkup) {
      const root = this.shadowRoot!;
      void this.updateComplete.then(carryOverTyping(root));
      root.replaceChildren();
      adoptStyles(root, (this.constructor as typeof GhostElement).elementStyles);
      this.hasServerMarkup = false;
    }
    super.update(changed);
  }

  /** `updateComplete` also covers lazy code, and an element that this one is only a wrapper for. */
  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.loading;
    const isSettled = await super.getUpdateComplete();
    const inner = this.shadowRoot?.firstElementChild;
    if (isGhostElement(inner)) await inner.updateComplete;
    return isSettled;
  }
}
