import { html } from 'lit';
import { isComposing, isSubmitKey } from '../../shared/base/keys.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { button } from '../../shared/templates/button.js';
import { textBox } from '../../shared/templates/text-box.js';

export interface EditorOptions {
  readonly text: string;
  /** Why an edit cannot be saved now. */
  readonly disabledReason?: string;
  readonly localizer: Localizer;
  readonly onInput: (text: string) => void;
  readonly onCancel: () => void;
  readonly onSave: () => void;
}

/** The box that replaces a message while it is edited. */
export function renderEditor({ text, disabledReason, localizer, onInput, onCancel, onSave }: EditorOptions) {
  const disabled = disabledReason !== undefined || !text.trim();
  const onKeydown = (event: KeyboardEvent) => {
    const cancels = event.key === 'Escape' && !isComposing(event);
    if (!cancels && !isSubmitKey(event)) return;
    event.preventDefault();
    if (cancels) onCancel();
    else if (!disabled) onSave();
  };
  return html`
    <div part="editor" class="editor">
      ${textBox({ label: localizer.text('editMessage'), value: text, onInput, onKeydown })}
      <div class="buttons">
        ${button({ label: localizer.text('cancel'), onClick: onCancel })}
        ${button({ label: localizer.text('save'), classes: 'primary', disabled, disabledReason, onClick: onSave })}
      </div>
    </div>
  `;
}
