import { html, nothing } from 'lit';
import type { EditedArguments } from '../../../../runtime/model/parts.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import type { ArgumentRow, CallText } from './call-text.js';
import type { Choice } from './choices.js';
import type { ArgumentEditor } from './editor.js';

function renderValue(content: unknown) {
  return html`<pre part="value" dir="ltr">${content}</pre>`;
}

function renderRow({ name, value }: ArgumentRow, mark?: string) {
  return html`
    <dt><bdi>${name}</bdi></dt>
    <dd>${renderValue(value)}${mark ? html`<span class="edited">${mark}</span>` : nothing}</dd>
  `;
}

function renderList(rows: readonly unknown[]) {
  return rows.length ? html`<dl part="arguments" class="arguments">${rows}</dl>` : nothing;
}

/** `editedLabel` goes beside each argument that is among `edits`. */
export function renderArguments({ rows, value }: CallText, edits: EditedArguments | undefined, editedLabel: string) {
  if (!rows) return html`<div part="arguments" class="arguments">${renderValue(value)}</div>`;
  return renderList(
    rows.map((row) => renderRow(row, edits && Object.hasOwn(edits, row.key) ? editedLabel : undefined)),
  );
}

/** Each editable argument's field takes the place of its row. Those that have no row come last. */
export function renderEditableArguments({ rows = [] }: CallText, editor: ArgumentEditor) {
  const fields = editor.fields.map((field, index) => [field.name, editor.renderField(field, index)] as const);
  const byName = new Map<string, unknown>([...rows.map((row) => [row.key, renderRow(row)] as const), ...fields]);
  return renderList([...byName.values()]);
}

/** Says what else a choice such as "Always allow" would let run. */
export function renderCovers(text: CallText, choices: readonly Choice[], localizer: Localizer) {
  const covering = choices.filter(({ covers }) => covers?.length);
  if (!covering.length) return nothing;
  const renderChoice = ({ label, choiceId }: Choice) => html`
    <div>
      ${localizer.text('choiceCovers', { choice: label })}
      ${text.covers.get(choiceId!)?.map((pattern) => html`<code dir="ltr">${pattern}</code> `)}
    </div>
  `;
  return html`<div id="covers" class="covers">${covering.map(renderChoice)}</div>`;
}
