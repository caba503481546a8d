import type { InputField, InputOption, InputRequestPart, InputValue } from '../../../../runtime/model/parts.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { datePattern, parseDate, typedDate } from './date.js';
import { parseNumber } from './number.js';

/** What the reader has put in one field. */
export interface Entry {
  /** What was typed: the value itself, or the free answer of a choice. */
  readonly text: string;
  readonly picked: readonly string[];
  /** The free answer is chosen. */
  readonly other?: boolean;
}

/** Neither is set for an optional field that was left empty. */
export interface Reading {
  readonly value?: InputValue;
  readonly problem?: string;
}

const ONLY_FIELD: InputField = { name: 'answer', type: 'text', required: true };

export function fieldsOf({ fields }: InputRequestPart): readonly InputField[] {
  return fields?.length ? fields : [ONLY_FIELD];
}

/** Empty for a field that is typed into, which includes a choice with nothing to choose from. */
export function optionsOf({ type, options }: InputField, localizer: Localizer): readonly InputOption[] {
  if (type === 'choice' || type === 'choices')
    return [options ?? []].flat().filter((option) => option?.value !== undefined);
  if (type !== 'boolean') return [];
  return [
    { value: 'true', label: localizer.text('yes') },
    { value: 'false', label: localizer.text('no') },
  ];
}

function readNumber({ min, max }: InputField, text: string, localizer: Localizer): Reading {
  const value = parseNumber(text, localizer.lang);
  if (value === undefined) return { problem: localizer.text('needsNumber') };
  if (typeof min === 'number' && value < min)
    return { problem: localizer.text('needsAtLeast', { min: formatAnswer(min, localizer) }) };
  if (typeof max === 'number' && value > max)
    return { problem: localizer.text('needsAtMost', { max: formatAnswer(max, localizer) }) };
  return { value };
}

function readDate(text: string, localizer: Localizer): Reading {
  const value = parseDate(text, localizer.lang);
  return value ? { value } : { problem: `${localizer.text('needsDate')} (${datePattern(localizer)})` };
}

function readChoice(field: InputField, options: readonly InputOption[], entry: Entry, localizer: Localizer): Reading {
  // A later revision may have withdrawn an option that was picked.
  const chosen = options.map(({ value }) => value).filter((value) => entry.picked.includes(value));
  if (entry.other && field.allowOther) {
    if (!entry.text.trim()) return { problem: localizer.text('needsAnswer') };
    chosen.push(entry.text.trim());
  }
  if (!chosen.length) return field.required ? { problem: localizer.text('needsChoice') } : {};
  if (field.type === 'choices') return { value: [...new Set(chosen)] };
  return { value: field.type === 'boolean' ? chosen[0] === 'true' : chosen[0] };
}

export function readField(field: InputField, entry: Entry, localizer: Localizer): Reading {
  const options = optionsOf(field, localizer);
  if (options.length) return readChoice(field, options, entry, localizer);
  const text = entry.text.trim();
  if (!text) return field.required ? { problem: localizer.text('needsAnswer') } : {};
  if (field.type === 'number') return readNumber(field, text, localizer);
  if (field.type === 'date') return readDate(text, localizer);
  return { value: field.type === 'choices' ? [text] : text };
}

/** What a field holds when it shows `value`. */
export function entryFor(field: InputField, value: InputValue | undefined, localizer: Localizer): Entry {
  const offered = optionsOf(field, localizer).map((option) => option.value);
  const items = value === undefined ? [] : [value].flat();
  const own = items.find((item) => !offered.includes(String(item))) ?? '';
  const text = field.type === 'date' ? typedDate(String(own), localizer.lang) : formatAnswer(own, localizer);
  return { text, picked: items.map(String), other: !!text };
}

/** A value in the reader's words. */
export function formatAnswer(value: unknown, localizer: Localizer, field?: InputField): string {
  const { lang } = localizer;
  if (typeof value === 'boolean') return localizer.text(value ? 'yes' : 'no');
  if (typeof value === 'number') return value.toLocaleString(lang, { maximumFractionDigits: 20 });
  if (typeof value !== 'string') return JSON.stringify(value);
  const date = field?.type === 'date' && /^\d{4}-\d\d-\d\d$/.test(value) ? Date.parse(value) : NaN;
  if (!Number.isNaN(date)) return new Date(date).toLocaleDateString(lang, { dateStyle: 'long', timeZone: 'UTC' });
  return (field && optionsOf(field, localizer).find((option) => option.value === value)?.label) ?? value;
}
