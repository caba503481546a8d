import { html } from 'lit';

const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];

/** By language and unit. Making one is slow, and the composer draws the size of each file for each key. */
const formats = new Map<string, Intl.NumberFormat>();

export function formatSize(bytes: number, lang: string): string {
  const step = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const unit = UNITS[step];
  const key = `${lang} ${unit}`;
  if (!formats.has(key)) {
    const unitDisplay = step ? 'short' : 'long';
    formats.set(key, new Intl.NumberFormat(lang, { style: 'unit', unit, unitDisplay, maximumFractionDigits: 1 }));
  }
  return formats.get(key)!.format(bytes / 1000 ** step);
}

/** A short word for the kind of file, such as PDF. */
export function kindOf(name: string | undefined, mediaType: string | undefined): string {
  return (/\.(\w{1,5})$/.exec(name ?? '') ?? /\/(\w{1,5})(?:$|[;+])/.exec(mediaType ?? ''))?.[1]?.toUpperCase() ?? '';
}

/** Each detail keeps its own direction, so that a number stays beside its unit. */
export function joinDetails(details: readonly unknown[]): unknown[] {
  return details.filter(Boolean).map((detail, index) => html`${index ? ' · ' : ''}<bdi>${detail}</bdi>`);
}
