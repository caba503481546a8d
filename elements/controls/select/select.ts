import { html, LitElement, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles } from '../../shared/theme/base.js';
import { CHEVRON, icon } from '../../shared/theme/icons.js';
import { FormControl } from '../form-control.js';
import { styles } from './styles.js';

const isOption = (element: Element): element is HTMLOptionElement => element.localName === 'option';

/**
 * A choice of one among its `<option>` children, such as a model picker. It takes part in forms and in a composer's fields.
 *
 * @fires input - The reader chose an option.
 * @fires change - Follows each `input`.
 * @csspart control - The box that shows the choice.
 * @csspart select - The native select, which lies unseen over that box.
 */
export class GhostSelect extends GhostElement {
  static override styles = [baseStyles, styles];
  static override shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };
  static formAssociated = true;

  /** The name of the value in a form's data, or in a submission's `fields`. */
  @property({ reflect: true }) name?: string;
  /** Names the control for screen readers. A `<label>` does so too. */
  @property() label?: string;
  @property({ type: Boolean, reflect: true }) disabled = false;

  /** The value that was last set or chosen. Its option may be yet to come. */
  private wanted?: string;
  private observer?: MutationObserver;
  private readonly control: FormControl = new FormControl(this, () => this.chosen?.value ?? null);

  /** The value of the chosen option. While no option has it, the one that is `selected`, or else the first, is chosen. */
  @property({ noAccessor: true })
  get value(): string {
    return this.chosen?.value ?? this.wanted ?? '';
  }

  set value(value: string) {
    this.wanted = value == null ? undefined : String(value);
    this.requestUpdate();
    if (this.hasUpdated) this.control.updateForm();
  }

  private get chosen(): HTMLOptionElement | undefined {
    const options = this.isConnected ? [...this.querySelectorAll('option')] : [];
    return (
      options.find(({ value }) => value === this.wanted) ??
      options.findLast((option) => option.selected) ??
      options.find(({ disabled }) => !disabled)
    );
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.observer ??= new MutationObserver(() => this.requestUpdate());
    this.observer.observe(this, { subtree: true, childList: true, characterData: true, attributes: true });
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.observer?.disconnect();
  }

  /** @internal */
  formResetCallback(): void {
    this.value = this.getAttribute('value')!;
  }

  /** @internal */
  formDisabledCallback(): void {
    this.requestUpdate();
  }

  /** @internal */
  formStateRestoreCallback(value: string): void {
    this.value = value;
  }

  protected override updated(): void {
    this.renderRoot.querySelector('select')!.value = this.value;
  }

  private handleInput(event: Event): void {
    this.value = (event.target as HTMLSelectElement).value;
  }

  /** A native select lists only its own children, so the page's options are copied into it. */
  private renderChoices(parent: Element): unknown {
    return [...parent.children].map((child) => {
      if (isOption(child))
        return html`<option value=${child.value} ?disabled=${child.disabled}>${child.label}</option>`;
      if (!(child instanceof HTMLOptGroupElement)) return nothing;
      return html`<optgroup label=${child.label} ?disabled=${child.disabled}>${this.renderChoices(child)}</optgroup>`;
    });
  }

  override render() {
    const { control } = this;
    return html`
      <select
        part="select"
        aria-label=${control.name ?? nothing}
        ?disabled=${control.isDisabled}
        @input=${this.handleInput}
        @change=${control.repeatChange}
      >
        ${this.isConnected ? this.renderChoices(this) : nothing}
      </select>
      <span part="control" class="control" aria-hidden="true" aria-disabled=${control.isDisabled}>
        <bdi>${this.chosen?.label}</bdi>
        ${icon(CHEVRON)}
      </span>
    `;
  }
}
