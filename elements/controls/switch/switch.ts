import { html, LitElement, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles } from '../../shared/theme/base.js';
import { FormControl } from '../form-control.js';
import { styles } from './styles.js';

/**
 * A setting that is on or off, such as web search. It takes part in forms and in a composer's fields, as a checkbox does.
 *
 * @slot - The label.
 * @fires input - The reader turned it on or off.
 * @fires change - Follows each `input`.
 * @csspart control - The box around the switch and its label.
 * @csspart switch - The native checkbox, drawn as a switch.
 */
export class GhostSwitch extends GhostElement {
  static override styles = [baseStyles, styles];
  static override shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };
  static formAssociated = true;

  /** The name of the value in a form's data, or in a submission's `fields`. */
  @property({ reflect: true }) name?: string;
  /** Whether it is on. The attribute is the state that a form's reset returns to. */
  @property({ type: Boolean }) checked = false;
  /** What a form's data holds while it is on. */
  @property() value = 'on';
  /** Names a switch that shows only an icon. */
  @property() label?: string;
  @property({ type: Boolean, reflect: true }) disabled = false;

  private readonly control: FormControl = new FormControl(this, () => (this.checked ? this.value : null));

  constructor() {
    super();
    this.addEventListener('click', this.handleClick);
  }

  /** @internal */
  formResetCallback(): void {
    this.setChecked(this.hasAttribute('checked'));
  }

  /** @internal */
  formDisabledCallback(): void {
    this.requestUpdate();
  }

  /** @internal */
  formStateRestoreCallback(): void {
    this.setChecked(true);
  }

  private setChecked(checked: boolean): void {
    this.checked = checked;
    this.control.updateForm();
  }

  /** A `<label>` of the page and `click()` both click this element, and not the checkbox inside. */
  private handleClick(event: Event): void {
    if (event.composedPath()[0] === this) this.renderRoot.querySelector('input')?.click();
  }

  private handleInput(event: Event): void {
    this.setChecked((event.target as HTMLInputElement).checked);
  }

  override render() {
    const { control } = this;
    return html`
      <label part="control">
        <input
          part="switch"
          type="checkbox"
          role="switch"
          aria-label=${control.name ?? nothing}
          ?checked=${this.checked}
          .checked=${live(this.checked)}
          ?disabled=${control.isDisabled}
          @input=${this.handleInput}
          @change=${control.repeatChange}
        />
        <slot></slot>
      </label>
    `;
  }
}
