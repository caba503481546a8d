import { html, nothing, type TemplateResult } from 'lit';
import { icon } from '../theme/icons.js';

export interface ButtonOptions {
  readonly label: string;
  readonly onClick: (event: MouseEvent) => void;
  /** With an icon, the label names the button instead of showing. */
  readonly icon?: string;
  /** More classes, such as the variants of `.button`. */
  readonly classes?: string;
  readonly part?: string;
  /** A disabled button stays focusable, so that focus is never lost. */
  readonly disabled?: boolean;
  /** Disables the button, and tells the reader why. */
  readonly disabledReason?: string;
}

export function button(options: ButtonOptions): TemplateResult {
  const { label, onClick, icon: path, classes = '', part, disabledReason } = options;
  const disabled = options.disabled || disabledReason !== undefined;
  return html`<button
    type="button"
    class="button ${classes} ${path ? 'square' : ''}"
    part=${part ?? nothing}
    aria-label=${path ? label : nothing}
    aria-disabled=${disabled ? 'true' : nothing}
    title=${disabledReason || (path ? label : nothing)}
    @click=${disabled ? nothing : onClick}
  >
    ${path ? icon(path) : label}
  </button>`;
}
