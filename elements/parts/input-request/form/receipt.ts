import { html, nothing } from 'lit';
import type { InputField, InputRequestPart } from '../../../../runtime/model/parts.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import type { GhostStrings } from '../../../shared/i18n/strings.js';
import { icon } from '../../../shared/theme/icons.js';
import { DASH, DONE, QUESTION } from '../../../shared/theme/part-icons.js';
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

function outcomeOf({ state, unconfirmed }: InputRequestPart): [label: keyof GhostStrings, icon: string] {
  if (state !== 'answered') return ['notAnswered', DASH];
  if (!unconfirmed) return ['answered', DONE];
  return [unconfirmed.alreadyDecided ? 'alreadyAnswered' : 'notConfirmed', QUESTION];
}

/** What an answered or cancelled question folds to. */
export function renderReceipt(request: InputRequestPart, localizer: Localizer) {
  const [outcome, path] = outcomeOf(request);
  // The server did not say which answer it had, and this one may not be it.
  const showsAnswers = outcome === 'answered' || outcome === 'notConfirmed';
  return html`
    <div part="receipt" class="receipt" tabindex="-1">
      <div class="heading">
        ${icon(path)}
        <span class="words">
          <bdi class="prompt">${request.prompt}</bdi>
          <span class="outcome">${localizer.text(outcome)}</span>
        </span>
      </div>
      ${showsAnswers ? renderAnswers(request, localizer) : nothing}
    </div>
  `;
}
