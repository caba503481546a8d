import { html } from 'lit';
import type { ChatAttachment, ComposerSubmission } from '../../../runtime/model/commands.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { button } from '../../shared/templates/button.js';
import { editorKeys } from '../../shared/templates/editor-keys.js';
import { textBox } from '../../shared/templates/text-box.js';
import { CLOSE } from '../../shared/theme/icons.js';
import { mentionMarks } from '../mentions/mention-marks.js';

export interface EditorOptions {
  readonly edit: ComposerSubmission;
  readonly localizer: Localizer;
  readonly onChange: (edit: ComposerSubmission) => void;
  readonly onCancel: () => void;
  readonly onSave: () => void;
}

function renderFile(file: ChatAttachment, { edit, localizer, onChange }: EditorOptions) {
  const remove = (click: MouseEvent) => {
    // The next file moves under the pointer, where the second half of a double click would remove it too.
    if (click.detail > 1) return;
    (click.currentTarget as Element).closest('.queued')!.querySelector('textarea')!.focus();
    onChange({ ...edit, attachments: edit.attachments.filter((other) => other !== file) });
  };
  const label = localizer.text('removeQueuedFile', { name: file.name });
  return html`
    <span class="queued-file">
      <bdi>${file.name}</bdi>
      ${button({ label, icon: CLOSE, classes: 'quiet', onClick: remove })}
    </span>
  `;
}

/** The box that replaces a queued message while it is edited. */
export function renderEditor(options: EditorOptions) {
  const { edit, localizer, onChange, onCancel, onSave } = options;
  const isEmpty = !edit.text.trim() && !edit.attachments.length;
  const { handleEscape, onKeydown } = editorKeys(onCancel, () => isEmpty || onSave());
  // One edit is reported twice, first with its mentions, and there may be no update between the two.
  let latest = edit;
  const change = (next: Partial<ComposerSubmission>) => onChange((latest = { ...latest, ...next }));
  const onInput = (text: string) => change({ text });
  return html`
    <div class="queued-editor" data-takes-escape @keydown=${handleEscape} ${mentionMarks(edit.mentions, change)}>
      ${textBox({ label: localizer.text('editQueued'), value: edit.text, onInput, onKeydown })}
      <div class="queued-actions">
        ${edit.attachments.map((file) => renderFile(file, options))}
        ${button({ label: localizer.text('cancel'), classes: 'quiet', onClick: onCancel })}
        ${button({ label: localizer.text('saveQueued'), classes: 'primary', disabled: isEmpty, onClick: onSave })}
      </div>
    </div>
  `;
}
