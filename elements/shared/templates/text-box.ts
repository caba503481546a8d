import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { muted } from '../theme/tokens.js';

/** More text than this is past the tallest box, so the copy that sizes it can stop here. */
const SIZED_LENGTH = 4000;

export interface TextBoxOptions {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly onInput: (value: string) => void;
  readonly onKeydown: (event: KeyboardEvent) => void;
}

/** A text area that grows with its text. A hidden copy sizes it, which needs no layout read and works without `field-sizing`. */
export function textBox({ label, value, placeholder, onInput, onKeydown }: TextBoxOptions): TemplateResult {
  const handleInput = (event: Event) => onInput((event.target as HTMLTextAreaElement).value);
  return html`
    <div class="text-box" data-text=${value.slice(0, SIZED_LENGTH)}>
      <textarea
        part="input"
        rows="1"
        dir=${value ? 'auto' : nothing}
        aria-label=${label}
        placeholder=${placeholder ?? nothing}
        .value=${live(value)}
        @input=${handleInput}
        @keydown=${onKeydown}
      ></textarea>
    </div>
  `;
}

/** `execCommand` takes time for each line, and more for each further one. */
const MOST_UNDOABLE_LINES = 200;

/** Writes over the selection as typing would. `execCommand` is the only way to do so that the browser can undo. */
export function insertAtCaret(input: HTMLTextAreaElement, text: string): void {
  input.focus();
  const canType =
    (input.getRootNode() as ShadowRoot).activeElement === input && text.split('\n').length < MOST_UNDOABLE_LINES;
  if (canType && document.execCommand('insertText', false, text)) return;
  input.setRangeText(text, input.selectionStart, input.selectionEnd, 'end');
  input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
}

export const textBoxStyles = css`
  .text-box {
    position: relative;
  }
  .text-box::after,
  textarea {
    padding: 6px 8px;
    font: inherit;
    line-height: 1.5;
    letter-spacing: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .text-box::after {
    content: attr(data-text) ' ';
    display: block;
    max-height: 12em;
    overflow: hidden;
    visibility: hidden;
  }
  @media (height < 30em) {
    .text-box::after {
      max-height: 5.25em;
    }
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border: 0;
    background: none;
    color: inherit;
    resize: none;
    scrollbar-width: thin;
  }
  textarea:focus-visible {
    outline: none;
  }
  textarea::placeholder {
    color: ${muted};
    opacity: 1;
  }
`;
