import { html, nothing } from 'lit';
import { join } from 'lit/directives/join.js';
import type { EditedArguments } from '../../../../runtime/model/parts.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { button } from '../../../shared/templates/button.js';
import type { ArgumentRow, CallText } from './call-text.js';
import type { Choice } from './choices.js';
import type { ArgumentEditor } from './editor.js';

function renderValue(content: unknown) {
  return html`<pre part="value" dir="ltr">${content}</pre>`;
}

function renderRow({ name, value }: ArgumentRow, mark: unknown = nothing) {
  return html`
    <dt><bdi>${name}</bdi></dt>
    <dd>${renderValue(value)}${mark}</dd>
  `;
}

function renderList(rows: readonly unknown[]) {
  return rows.length ? html`<dl part="arguments" class="arguments">${rows}</dl>` : nothing;
}

export interface ArgumentOptions {
  /** Each of these arguments is marked as edited. */
  readonly edits: EditedArguments | undefined;
  readonly localizer: Localizer;
  readonly onShowAsText: () => void;
}

function renderEditedMark(rows: readonly ArgumentRow[], { edits, localizer }: ArgumentOptions) {
  const isEdited = edits && rows.some(({ key }) => Object.hasOwn(edits, key));
  return isEdited ? html`<span class="edited">${localizer.text('edited')}</span>` : nothing;
}

/** The arguments that the diff draws share one row, which names them. */
function renderRowsInDiff(rows: readonly ArgumentRow[], options: ArgumentOptions) {
  const { localizer, onShowAsText } = options;
  return html`
    <dt>
      ${join(
        rows.map(({ name }) => html`<bdi>${name}</bdi>`),
        ', ',
      )}
    </dt>
    <dd class="in-diff">
      <span>${localizer.text('inDiff')}</span>
      ${renderEditedMark(rows, options)}
      ${button({ label: localizer.text('showArguments'), classes: 'quiet', onClick: onShowAsText })}
    </dd>
  `;
}

export function renderArguments({ rows, value }: CallText, options: ArgumentOptions) {
  if (!rows) return html`<div part="arguments" class="arguments">${renderValue(value)}</div>`;
  const drawn = rows.filter((row) => row.value).map((row) => renderRow(row, renderEditedMark([row], options)));
  const inDiff = rows.filter((row) => !row.value);
  return renderList(inDiff.length ? [...drawn, renderRowsInDiff(inDiff, options)] : drawn);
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
