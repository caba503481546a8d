import type { Localizer } from '../../../shared/i18n/localizer.js';
import type { ThreadSummary } from '../data.js';

// In `em`. The heights are fixed, so that a row's place is known without drawing the rows above it.
const ROW_HEIGHT = 2.375;
const TWO_LINE_ROW_HEIGHT = 3.375;
export const HEADING_HEIGHT = 2.25;

const DAY_MS = 86_400_000;

/** Where a row stands in the list, in `em`. */
export interface Place {
  readonly top: number;
  readonly height: number;
  /** The row is the first of a group, whose heading stands above `top`. */
  readonly heading?: string;
}

/** Counts the days of the reader's calendar, which a change of the clocks makes longer or shorter than 24 hours. */
export function dayOf(date: Date): number {
  return Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;
}

/** Gives the function that names a row's group: the pinned, a day of the last week, or a month. */
function createGrouping(localizer: Localizer, now: Date): (row: ThreadSummary) => string | undefined {
  const { lang } = localizer;
  const today = dayOf(now);
  const names = new Map<number, string>();
  const recent = new Intl.RelativeTimeFormat(lang, { numeric: 'auto' });
  const weekday = new Intl.DateTimeFormat(lang, { weekday: 'long' });
  const month = new Intl.DateTimeFormat(lang, { month: 'long', year: 'numeric' });

  function nameOf(date: Date, age: number): string {
    if (age < 2) return recent.format(-age, 'day');
    return (age < 7 ? weekday : month).format(date);
  }

  return ({ pinned, updatedAt }) => {
    if (pinned) return localizer.text('pinned');
    const date = new Date(typeof updatedAt === 'number' ? updatedAt : NaN);
    // A server's clock may be ahead of the reader's.
    const age = Math.max(0, today - dayOf(date));
    if (Number.isNaN(age)) return undefined;
    if (!names.has(age)) names.set(age, nameOf(date, age));
    return names.get(age);
  };
}

/** The place of each row. A heading stands wherever the group changes. */
export function layOut(rows: readonly ThreadSummary[], localizer: Localizer, now: Date): Place[] {
  const groupOf = createGrouping(localizer, now);
  let bottom = 0;
  let lastGroup: string | undefined;
  return rows.map((row) => {
    const group = groupOf(row) ?? (lastGroup && localizer.text('threads'));
    const heading = group === lastGroup ? undefined : group;
    const top = bottom + (heading ? HEADING_HEIGHT : 0);
    const height = row.excerpt ? TWO_LINE_ROW_HEIGHT : ROW_HEIGHT;
    lastGroup = group;
    bottom = top + height;
    return { top, height, heading };
  });
}

/** How many rows fit in a box that is `height` em tall. */
export function rowsIn(height: number): number {
  return Math.ceil(height / ROW_HEIGHT);
}
