import { html, nothing } from 'lit';
import type { InputField, InputRequestPart } from '../../../../runtime/model/parts.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { icon } from '../../../shared/theme/icons.js';
import { DASH, DONE } from '../../../shared/theme/part-icons.js';
import { fieldsOf, formatAnswer } from './answer.js';

/** One answer, or several as a list in the reader's language. Each keeps its own direction. */
function renderValue(value: unknown, field: InputField | undefined, localizer: Localizer) {
  const items = [value].flat().map((item) => formatAnswer(item, localizer, field));
  return new Intl.ListFormat(localizer.lang)
    .formatToParts(items)
    .map((part) => (part.type === 'element' ? html`<bdi>${part.value}</bdi>` : part.value));
}

function renderAnswers(request: InputRequestPart, localizer: Localizer) {
  const fields = fieldsOf(request);
  const answers = Object.entries(request.values ?? {});
  const rows = answers.map(([name, value]) => {
    const field = fields.find((field) => field.name === name);
    const label = field?.label || (fields.length > 1 || answers.length > 1 ? name : '');
    return html`
      <dt class=${label ? nothing : 'unseen'}><bdi>${label || localizer.text('answer')}</bdi></dt>
      <dd>${renderValue(value, field, localizer)}</dd>
    `;
  });
  return rows.length ? html`<dl>${rows}</dl>` : nothing;
}

/** What an answered or cancelled question folds to. */
export function renderReceipt(request: InputRequestPart, localizer: Localizer) {
  const answered = request.state === 'answered';
  return html`
    <div part="receipt" class="receipt" tabindex="-1">
      <div class="heading">
        ${icon(answered ? DONE : DASH)}
        <span class="words">
          <bdi class="prompt">${request.prompt}</bdi>
          <span class="outcome">${localizer.text(answered ? 'answered' : 'notAnswered')}</span>
        </span>
      </div>
      ${answered ? renderAnswers(request, localizer) : nothing}
    </div>
  `;
}
