import type { ReactiveController } from 'lit';
import type { GhostElement } from '../shared/base/ghost-element.js';

type Host = GhostElement & { readonly disabled: boolean; readonly label?: string };

/** Makes an element that wraps one native control act as that control, towards its form, its labels and its listeners. */
export class FormControl implements ReactiveController {
  readonly internals: ElementInternals;

  /** `formValue` is what the element adds to its form's data. */
  constructor(
    private readonly host: Host,
    private readonly formValue: () => string | null,
  ) {
    this.internals = host.attachInternals();
    host.addController(this);
  }

  /** A disabled fieldset around the element counts too. */
  get isDisabled(): boolean {
    return this.host.disabled || (this.host.isConnected && this.host.matches(':disabled'));
  }

  /** A `<label>` of the page cannot name a control inside a shadow root, so its text is copied. */
  get name(): string | undefined {
    const { host } = this;
    if (host.label || !host.isConnected) return host.label;
    const ownText = (label: Node) => [...label.childNodes].map((node) => (node === host ? '' : node.textContent));
    return (
      host.getAttribute('aria-label') ?? ([...this.internals.labels].flatMap(ownText).join('').trim() || undefined)
    );
  }

  hostUpdated(): void {
    this.updateForm();
  }

  updateForm(): void {
    this.internals.setFormValue(this.formValue());
  }

  /** The native `input` event leaves the shadow root by itself, and `change` does not. */
  readonly repeatChange = (): void => void this.host.dispatchEvent(new Event('change', { bubbles: true }));
}
