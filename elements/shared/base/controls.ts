import { html, nothing, type TemplateResult } from 'lit';
import { icon } from '../theme/icons.js';

export interface ButtonOptions {
  readonly label: string;
  readonly onClick: (event: MouseEvent) => void;
  /** With an icon, the label names the button instead of showing. */
  readonly icon?: string;
  /** Variants of `.button`. */
  readonly look?: string;
  readonly part?: string;
  /** The reason that it is off, which may be empty. It stays focusable, so that focus is never lost. */
  readonly off?: string;
}

export function button({ label, onClick, icon: path, look = '', part, off }: ButtonOptions): TemplateResult {
  return html`<button type="button" class="button ${look} ${path ? 'square' : ''}" part=${part ?? nothing} aria-label=${path ? label : nothing} aria-disabled=${off === undefined ? nothing : 'true'} title=${off || (path ? label : nothing)} @click=${off === undefined ? onClick : nothing}>${path ? icon(path) : label}</button>`;
}
