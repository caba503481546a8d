import { html, LitElement, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { styles } from './styles.js';

/**
 * A button in the kit's look, for your own controls. Listen for `click`.
 *
 * @slot - The label.
 * @csspart button - The native button.
 */
export class GhostButton extends GhostElement {
  static override styles = [baseStyles, buttonStyles, styles];
  static override shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };

  @property() variant: 'outline' | 'primary' | 'quiet' = 'outline';
  /** `submit` and `reset` act on the form around it. */
  @property() type: 'button' | 'submit' | 'reset' = 'button';
  /** Turns it off but leaves it focusable. */
  @property({ type: Boolean, reflect: true }) disabled = false;
  /** Names a button that shows only an icon. */
  @property() label?: string;

  constructor() {
    super();
    this.addEventListener('click', this.handleClick, { capture: true });
  }

  private handleClick(event: Event): void {
    if (this.disabled) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (this.type === 'submit') this.closest('form')?.requestSubmit();
    else if (this.type === 'reset') this.closest('form')?.reset();
  }

  override render() {
    return html`
      <button
        type="button"
        part="button"
        class="button ${this.variant}"
        aria-label=${this.label ?? nothing}
        aria-disabled=${this.disabled ? 'true' : nothing}
      >
        <slot></slot>
      </button>
    `;
  }
}
