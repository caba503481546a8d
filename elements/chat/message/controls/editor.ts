import { html, nothing } from 'lit';
import { mentionsIn, mentionsOf } from '../../../../runtime/mentions.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import { partsOf } from '../../../../runtime/transcript.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { button } from '../../../shared/templates/button.js';
import { editorKeys } from '../../../shared/templates/editor-keys.js';
import { textBox } from '../../../shared/templates/text-box.js';
import { CLOSE } from '../../../shared/theme/icons.js';
import { mentionMarks } from '../../mentions/mention-marks.js';
import type { Edit } from '../state.js';

export interface EditorOptions {
  readonly message: ChatMessage;
  readonly edit: Edit;
  /** Why an edit cannot be saved now. */
  readonly disabledReason?: string;
  /** Drawn in place of the editor's buttons. */
  readonly confirmation?: unknown;
  readonly localizer: Localizer;
  readonly onChange: (edit: Edit) => void;
  readonly onCancel: () => void;
  readonly onSave: () => void;
}

interface KeptFile {
  readonly name: string;
  /** Its position among the message's file parts. */
  readonly index: number;
}

function keptFiles({ message, edit, localizer }: EditorOptions): KeptFile[] {
  return partsOf(message)
    .filter((part) => part?.type === 'file')
    .map(({ name }, index) => ({ name: name || localizer.text('file'), index }))
    .filter(({ index }) => !edit.removedFiles?.includes(index));
}

function renderFile({ name, index }: KeptFile, { edit, localizer, onChange }: EditorOptions) {
  const remove = (click: MouseEvent) => {
    // The next file moves under the pointer, where the second half of a double click would remove it too.
    if (click.detail > 1) return;
    (click.currentTarget as Element).closest('.editor')!.querySelector('textarea')!.focus();
    onChange({ ...edit, removedFiles: [...(edit.removedFiles ?? []), index] });
  };
  return html`
    <li>
      <bdi>${name}</bdi>
      ${button({ label: localizer.text('removeFile', { name }), icon: CLOSE, classes: 'quiet', onClick: remove })}
    </li>
  `;
}

/** The box that replaces a message while it is edited. */
export function renderEditor(options: EditorOptions) {
  const { edit, disabledReason, confirmation, localizer, onChange, onCancel, onSave } = options;
  const files = keptFiles(options);
  const disabled = disabledReason !== undefined || !(edit.text.trim() || files.length);
  const mentions = edit.mentions ?? mentionsIn(edit.text, mentionsOf(options.message, '\n\n'));
  // One edit is reported twice, first with its mentions, and there may be no update between the two.
  let latest = edit;
  const change = (next: Partial<Edit>) => onChange((latest = { ...latest, ...next }));
  const save = () => {
    if (mentions.length && !edit.mentions) change({ mentions });
    onSave();
  };
  const { handleEscape, onKeydown } = editorKeys(onCancel, () => disabled || save());
  const onInput = (text: string) => change({ text });
  const fileList = html`
    <ul class="files" aria-label=${localizer.text('attachments')}>
      ${files.map((file) => renderFile(file, options))}
    </ul>
  `;
  const buttons = html`
    <div class="buttons">
      ${button({ label: localizer.text('cancel'), onClick: onCancel })}
      ${button({ label: localizer.text('save'), classes: 'primary', disabled, disabledReason, onClick: save })}
    </div>
  `;
  return html`
    <div part="editor" class="editor" data-takes-escape @keydown=${handleEscape} ${mentionMarks(mentions, change)}>
      ${files.length ? fileList : nothing}
      ${textBox({ label: localizer.text('editMessage'), value: edit.text, onInput, onKeydown })}
      ${confirmation ?? buttons}
    </div>
  `;
}
