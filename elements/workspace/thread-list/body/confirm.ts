import { html, nothing } from 'lit';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { button } from '../../../shared/templates/button.js';

export interface ConfirmOptions {
  readonly title: string;
  /** The backend cannot delete the thread. */
  readonly serverKeepsCopy: boolean;
  readonly localizer: Localizer;
  readonly onClose: () => void;
  readonly onConfirm: () => void;
}

/** The dialog that asks before a thread is deleted. */
export function renderConfirmation({ title, serverKeepsCopy, localizer, onClose, onConfirm }: ConfirmOptions) {
  const [before, after] = localizer.text('confirmDelete').split('{title}');
  return html`
    <dialog
      part="confirm"
      role="alertdialog"
      aria-labelledby="question"
      aria-describedby=${serverKeepsCopy ? 'note' : nothing}
      data-takes-escape
      @cancel=${onClose}
      @close=${onClose}
    >
      <p id="question">${before}<bdi>${title}</bdi>${after}</p>
      ${serverKeepsCopy ? html`<p id="note">${localizer.text('serverKeepsCopy')}</p>` : nothing}
      <div class="buttons">
        ${button({ label: localizer.text('cancel'), onClick: onClose })}
        ${button({ label: localizer.text('delete'), classes: 'primary danger', onClick: onConfirm })}
      </div>
    </dialog>
  `;
}
