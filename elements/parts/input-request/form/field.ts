import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { InputField, InputOption } from '../../../../runtime/model/parts.js';
import { button } from '../../../shared/templates/button.js';
import { isSubmitKey } from '../../../shared/base/keys.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { ALERT, icon } from '../../../shared/theme/icons.js';
import { CALENDAR } from '../../../shared/theme/part-icons.js';
import { formatAnswer, optionsOf, type Entry } from './answer.js';
import { datePattern, parseDate, typedDate } from './date.js';

export interface FieldOptions {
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

function renderTextBox({ id, field, entry, locked, problem, change }: FieldOptions) {
  return html`
    <div class="text-box" data-text=${entry.text}>
      <textarea
        id=${id}
        class="control"
        rows="1"
        dir=${entry.text ? 'auto' : nothing}
        aria-describedby="${id}-hint ${id}-problem"
        aria-required=${field.required ? 'true' : nothing}
        aria-invalid=${problem ? 'true' : nothing}
        ?readonly=${locked}
        .value=${live(entry.text)}
        @input=${(event: Event) => change({ text: inputOf(event).value })}
        @keydown=${submitOnEnter}
      ></textarea>
    </div>
  `;
}

/**
 * Numbers and dates are typed as text. The native inputs report nothing of what they cannot read, such as half a date, so
 * it could not be kept. A phone's decimal pad may have no minus sign.
 */
function renderShortInput({ id, field, entry, locked, problem, localizer, change }: FieldOptions) {
  const isDate = field.type === 'date';
  return html`
    <input
      id=${id}
      class="control short"
      placeholder=${isDate ? datePattern(localizer) : nothing}
      inputmode=${isDate ? 'numeric' : (field.min ?? -1) >= 0 ? 'decimal' : nothing}
      autocomplete="off"
      aria-describedby="${id}-hint ${id}-problem"
      aria-required=${field.required ? 'true' : nothing}
      aria-invalid=${problem ? 'true' : nothing}
      ?readonly=${locked}
      .value=${live(entry.text)}
      @input=${(event: Event) => change({ text: inputOf(event).value })}
    />
  `;
}

/** The browser's calendar opens from a native date input that lies unseen over the icon. The date in words shows how the text was read. */
function renderDate(options: FieldOptions) {
  const { field, entry, locked, localizer, change } = options;
  const date = parseDate(entry.text.trim(), localizer.lang);
  return html`
    <div class="date">
      <span class="picker">
        ${renderShortInput(options)} ${icon(CALENDAR)}
        <input
          type="date"
          tabindex="-1"
          aria-hidden="true"
          max="9999-12-31"
          ?disabled=${locked}
          .value=${date ?? ''}
          @click=${(event: Event) => inputOf(event).showPicker()}
          @change=${(event: Event) => change({ text: typedDate(inputOf(event).value, localizer.lang) })}
        />
      </span>
      <small role="status">${date && formatAnswer(date, localizer, field)}</small>
    </div>
  `;
}

function renderToggle({ id, field, locked }: FieldOptions, checked: boolean, onChange: (checked: boolean) => void) {
  return html`
    <input
      type=${field.type === 'choices' ? 'checkbox' : 'radio'}
      name=${id}
      aria-disabled=${locked ? 'true' : nothing}
      .checked=${live(checked)}
      @change=${(event: Event) => onChange(inputOf(event).checked)}
    />
  `;
}

function renderOption(options: FieldOptions, { value, label, description }: InputOption) {
  const { field, entry, change } = options;
  const pick = (checked: boolean) => {
    const rest = entry.picked.filter((picked) => picked !== value);
    change(
      field.type === 'choices' ? { picked: checked ? [...rest, value] : rest } : { picked: [value], other: false },
    );
  };
  return html`
    <label class="option">
      ${renderToggle(options, entry.picked.includes(value), pick)}
      <span>
        <bdi>${label ?? value}</bdi>
        ${description ? html`<small><bdi>${description}</bdi></small>` : nothing}
      </span>
    </label>
  `;
}

/** The option in which the reader writes an answer of their own. */
function renderOther(options: FieldOptions) {
  const { field, entry, locked, problem, localizer, change } = options;
  const takesMany = field.type === 'choices';
  const choose = (other: boolean, text = entry.text) => change({ other, text, picked: takesMany ? entry.picked : [] });
  const handleInput = (event: Event) => choose(!takesMany || !!inputOf(event).value, inputOf(event).value);
  return html`
    <div class="option other">
      <label>${renderToggle(options, !!entry.other, choose)}${localizer.text('other')}</label>
      <input
        type="text"
        dir=${entry.text ? 'auto' : nothing}
        aria-label=${localizer.text('otherAnswer')}
        placeholder=${localizer.text('otherAnswer')}
        aria-invalid=${problem && entry.other ? 'true' : nothing}
        ?readonly=${locked}
        .value=${live(entry.text)}
        @input=${handleInput}
      />
    </div>
  `;
}

/** Radio buttons cannot be unchecked, so an optional choice needs a way back to no answer. */
function renderClear({ field, entry, locked, localizer, change }: FieldOptions) {
  if (field.required || field.type === 'choices' || locked || !(entry.picked.length || entry.other)) return nothing;
  const clear = (click: Event) => {
    inputOf(click).closest('fieldset')?.querySelector('input')?.focus();
    change({ picked: [], other: false });
  };
  return button({ label: localizer.text('clear'), classes: 'quiet clear', onClick: clear });
}

function renderLabel({ field, alone, localizer }: FieldOptions) {
  const name = field.label || (alone ? localizer.text('answer') : field.name);
  return html`
    <bdi>${name}</bdi>
    ${field.required || alone ? nothing : html`<small>${localizer.text('optional')}</small>`}
  `;
}

export function renderField(options: FieldOptions) {
  const { id, field, alone, problem, localizer } = options;
  const labelClass = alone && !field.label ? 'unseen' : 'label';
  const hint = html`<small id="${id}-hint" ?hidden=${!field.description}><bdi>${field.description}</bdi></small>`;
  const problemLine = html`<div id="${id}-problem" class="problem" ?hidden=${!problem}>${icon(ALERT)}${problem}</div>`;
  const choices = optionsOf(field, localizer);
  if (!choices.length) {
    const renderControl =
      field.type === 'date' ? renderDate : field.type === 'number' ? renderShortInput : renderTextBox;
    return html`
      <div part="field" class="field">
        <label class=${labelClass} for=${id}>${renderLabel(options)}</label>
        ${hint} ${renderControl(options)} ${problemLine}
      </div>
    `;
  }
  return html`
    <fieldset part="field" class="field" aria-describedby="${id}-hint ${id}-problem">
      <legend class=${labelClass}>${renderLabel(options)}</legend>
      ${hint}
      <div class="options ${field.type === 'boolean' ? 'pair' : ''}">
        ${choices.map((choice) => renderOption(options, choice))} ${field.allowOther ? renderOther(options) : nothing}
      </div>
      ${renderClear(options)} ${problemLine}
    </fieldset>
  `;
}
