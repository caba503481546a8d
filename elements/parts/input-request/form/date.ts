import { isServer } from 'lit';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { plainDigits } from './number.js';

type Unit = 'year' | 'month' | 'day';

const ISO_ORDER: readonly Unit[] = ['year', 'month', 'day'];
const isUnit = (type: string): type is Unit => ISO_ORDER.includes(type as Unit);

/** A page that names no region, such as `en`, gets the order of day and month from the reader's own. */
function numericFormat(lang: string): Intl.DateTimeFormat {
  const regional = isServer ? undefined : navigator.languages.find((tag) => tag.startsWith(`${lang}-`));
  return new Intl.DateTimeFormat(regional ?? lang, {
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    calendar: 'gregory',
    numberingSystem: 'latn',
    timeZone: 'UTC',
  });
}

/** The shape of a date for this reader, such as `dd/mm/yyyy`. */
export function datePattern(localizer: Localizer): string {
  const names = { year: 'dateYear', month: 'dateMonth', day: 'dateDay' } as const;
  return numericFormat(localizer.lang)
    .formatToParts(0)
    .map(({ type, value }) => (isUnit(type) ? localizer.text(names[type]) : value))
    .join('');
}

/** A `YYYY-MM-DD` date as the reader would type it. */
export function typedDate(date: string, lang: string): string {
  const time = Date.parse(date);
  return Number.isNaN(time) ? date : numericFormat(lang).format(time);
}

/** Reads a date as `YYYY-MM-DD`. It is typed in the reader's order, or with the year first, and has a four-digit year. */
export function parseDate(typed: string, lang: string): string | undefined {
  const text = plainDigits(typed).replace(/\p{Cf}/gu, '');
  const parts = numericFormat(lang).formatToParts(0);
  const order = /^\s*\d{4}\D/.test(text) ? ISO_ORDER : parts.map(({ type }) => type).filter(isUnit);
  // A phone's number pad has no separators, so eight bare digits are a date too.
  const bare = order.map((unit) => String.raw`(?<${unit}>\d{${unit === 'year' ? 4 : 2}})`).join('');
  const separated = order
    .map((unit) => String.raw`(?<${unit}>\d{${unit === 'year' ? 4 : '1,2'}})`)
    .join(String.raw`\D+`);
  const found = new RegExp(`^${bare}$`).exec(text) ?? new RegExp(String.raw`^${separated}\D*$`).exec(text);
  if (!found) return undefined;
  const date = ISO_ORDER.map((unit) => found.groups![unit]!.padStart(2, '0')).join('-');
  // February 30 parses as a day in March, or not at all.
  return new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}
