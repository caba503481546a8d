import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { InputField, InputOption } from '../../../runtime/model/parts.js';
import { button } from '../../shared/base/controls.js';
import { isSubmitKey } from '../../shared/base/keys.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { ALERT, icon } from '../../shared/theme/icons.js';
import { optionsOf, type Entry } from './answer.js';

export interface FieldView {
  /** Unique in the form. A field's name may hold anything, so it is never used as an ID. */
  readonly id: string;
  readonly field: InputField;
  readonly entry: Entry;
  /** The only field needs no label of its own: the prompt is one. */
  readonly alone: boolean;
  readonly locked: boolean;
  readonly problem?: string;
  readonly localizer: Localizer;
  readonly change: (change: Partial<Entry>) => void;
}

const inputOf = (event: Event) => event.target as HTMLInputElement;

function submitOnEnter(event: KeyboardEvent): void {
  if (!isSubmitKey(event)) return;
  event.preventDefault();
  inputOf(event).form?.requestSubmit();
}

function renderTyped({ id, field, entry, locked, problem, change }: FieldView) {
  const handleInput = (event: Event) => change({ text: inputOf(event).value });
  const described = `${id}-hint ${id}-problem`;
  const required = field.required ? 'true' : nothing;
  const invalid = problem ? 'true' : nothing;
  if (field.type !== 'number' && field.type !== 'date') {
    return html`<div class="text-box" data-text=${entry.text}><textarea id=${id} class="control" rows="1" dir=${entry.text ? 'auto' : nothing} aria-describedby=${described} aria-required=${required} aria-invalid=${invalid} ?readonly=${locked} .value=${live(entry.text)} @input=${handleInput} @keydown=${submitOnEnter}></textarea></div>`;
  }
  // A native number input drops what it cannot read, and a phone's decimal pad may have no minus sign.
  const isDate = field.type === 'date';
  return html`<input id=${id} class="control short" type=${isDate ? 'date' : 'text'} max=${isDate ? '9999-12-31' : nothing} inputmode=${!isDate && (field.min ?? -1) >= 0 ? 'decimal' : nothing} autocomplete="off" aria-describedby=${described} aria-required=${required} aria-invalid=${invalid} ?readonly=${locked} .value=${live(entry.text)} @input=${handleInput} />`;
}

function renderOptions(
  { id, field, entry, locked, problem, localizer, change }: FieldView,
  options: readonly InputOption[],
) {
  const many = field.type === 'choices';
  const control = (checked: boolean, onChange: (checked: boolean) => void) =>
    html`<input type=${many ? 'checkbox' : 'radio'} name=${id} aria-disabled=${locked ? 'true' : nothing} .checked=${live(checked)} @change=${(event: Event) => onChange(inputOf(event).checked)} />`;
  const pick = (value: string, checked: boolean) => {
    const rest = entry.picked.filter((picked) => picked !== value);
    change(many ? { picked: checked ? [...rest, value] : rest } : { picked: [value], other: false });
  };
  const chooseOther = (other: boolean, text = entry.text) => change({ other, text, picked: many ? entry.picked : [] });
  const handleOtherInput = (event: Event) => chooseOther(!many || !!inputOf(event).value, inputOf(event).value);
  const option = ({ value, label, description }: InputOption) =>
    html`<label class="option">${control(entry.picked.includes(value), (checked) => pick(value, checked))}<span><bdi>${label ?? value}</bdi>${description ? html`<small><bdi>${description}</bdi></small>` : nothing}</span></label>`;
  const other = html`<div class="option other"><label>${control(!!entry.other, chooseOther)}${localizer.text('other')}</label><input type="text" dir=${entry.text ? 'auto' : nothing} aria-label=${localizer.text('otherAnswer')} placeholder=${localizer.text('otherAnswer')} aria-invalid=${problem && entry.other ? 'true' : nothing} ?readonly=${locked} .value=${live(entry.text)} @input=${handleOtherInput} /></div>`;
  return html`<div class="options ${field.type === 'boolean' ? 'pair' : ''}">${options.map(option)}${field.allowOther ? other : nothing}</div>`;
}

/** Radio buttons cannot be unchecked, so an optional choice needs a way back to no answer. */
function renderClear({ field, entry, locked, localizer, change }: FieldView) {
  if (field.required || field.type === 'choices' || locked || !(entry.picked.length || entry.other)) return nothing;
  const clear = (click: Event) => {
    inputOf(click).closest('fieldset')?.querySelector('input')?.focus();
    change({ picked: [], other: false });
  };
  return button({ label: localizer.text('clear'), look: 'quiet clear', onClick: clear });
}

export function renderField(view: FieldView) {
  const { id, field, alone, problem, localizer } = view;
  const unlabelled = alone && !field.label;
  const label = html`<bdi>${unlabelled ? localizer.text('answer') : field.label || field.name}</bdi>${field.required || alone ? nothing : html` <small>${localizer.text('optional')}</small>`}`;
  const labelClass = unlabelled ? 'unseen' : 'label';
  const hint = html`<small id="${id}-hint" ?hidden=${!field.description}><bdi>${field.description}</bdi></small>`;
  const fault = html`<div id="${id}-problem" class="problem" ?hidden=${!problem}>${icon(ALERT)}${problem}</div>`;
  const options = optionsOf(field, localizer);
  return options.length
    ? html`<fieldset part="field" class="field" aria-describedby="${id}-hint ${id}-problem"><legend class=${labelClass}>${label}</legend>${hint}${renderOptions(view, options)}${renderClear(view)}${fault}</fieldset>`
    : html`<div part="field" class="field"><label class=${labelClass} for=${id}>${label}</label>${hint}${renderTyped(view)}${fault}</div>`;
}
