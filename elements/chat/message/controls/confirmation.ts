import { html } from 'lit';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { button } from '../../../shared/templates/button.js';
import type { Risk, TurnCommand } from './risks.js';

export interface ConfirmationOptions {
  readonly command: TurnCommand;
  readonly risks: readonly Risk[];
  /** Why the command cannot be given now. */
  readonly disabledReason?: string;
  readonly localizer: Localizer;
  readonly onCancel: () => void;
  readonly onConfirm: () => void;
}

/** Asks, in place, before a retry or an edit that cannot be undone. Cancel comes first, and is the button to focus. */
export function renderConfirmation(options: ConfirmationOptions) {
  const { command, risks, disabledReason, localizer, onCancel, onConfirm } = options;
  const handleKeydown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    onCancel();
  };
  const confirm = button({
    label: localizer.text(command === 'retry' ? 'retryAnyway' : 'saveAnyway'),
    classes: 'primary',
    disabledReason,
    // This button can appear under the pointer, between the halves of a double click.
    onClick: (click) => void (click.detail > 1 || onConfirm()),
  });
  return html`
    <div
      part="confirm"
      class="confirm"
      role="alertdialog"
      aria-labelledby="risks"
      data-takes-escape
      @keydown=${handleKeydown}
    >
      <p id="risks"><bdi>${risks.map((risk) => localizer.text(risk)).join(' ')}</bdi></p>
      <div class="buttons">${button({ label: localizer.text('cancel'), onClick: onCancel })} ${confirm}</div>
    </div>
  `;
}
