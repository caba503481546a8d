import { css, html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { WorkTime } from '../../../runtime/model/message.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { disclosure, stateIcon, type DisclosureState } from '../../shared/templates/disclosure.js';
import { TOOLS } from '../../shared/theme/part-icons.js';
import { border } from '../../shared/theme/tokens.js';

const UNITS = [
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

/** A run's line is drawn again for each step, and making a format costs far more than using it. */
const formats: Record<string, Intl.NumberFormat> = {};
const formatOf = (unit: string, lang: string) =>
  (formats[`${unit} ${lang}`] ??= new Intl.NumberFormat(lang, { style: 'unit', unit }));

/** A time in its two largest units, such as "2 min 5 sec". */
export function formatDuration(ms: number, lang: string): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  return UNITS.slice(largest, largest + 2)
    .map(([unit, size], index) => [unit, Math.floor(index ? (seconds / size) % 60 : seconds / size)] as const)
    .filter(([, amount]) => amount)
    .map(([unit, amount]) => formatOf(unit, lang).format(amount))
    .join(' ');
}

/** The time that a run has taken so far. It counts on by itself, with no update of the element. */
class TimeSoFar extends AsyncDirective {
  private read!: () => string;
  private timer?: ReturnType<typeof setInterval>;

  render({ ms, since }: WorkTime, lang: string): string {
    this.read = () => formatDuration(ms + (since ? Date.now() - since : 0), lang);
    return this.read();
  }

  /** A server calls only `render`, so it starts no timer. */
  override update(_: unknown, [time, lang]: [WorkTime, string]): string {
    if (this.isConnected) this.reconnected();
    return this.render(time, lang);
  }

  protected override reconnected(): void {
    this.timer ??= setInterval(() => this.setValue(this.read()), 1000);
  }

  protected override disconnected(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }
}

const timeSoFar = directive(TimeSoFar);

/** A run is `waiting` while the backend does nothing until the reader has decided or answered. */
export type RunStage = 'working' | 'waiting' | 'over';

export interface RunLineOptions {
  readonly calls: number;
  readonly stage: RunStage;
  readonly time?: WorkTime;
  readonly state: ViewState<DisclosureState>;
  readonly localizer: Localizer;
}

function renderWords({ calls, stage, time: given, localizer }: RunLineOptions) {
  const steps = localizer.text('runSteps', { count: calls });
  const time = Number.isFinite(given?.ms) ? given : undefined;
  if (stage === 'working') {
    // A screen reader would read out the focused line for each second.
    const clock = time ? html`<span aria-hidden="true">${timeSoFar(time, localizer.lang)} · </span>` : nothing;
    return html`${localizer.text('working')} ${clock}${steps}`;
  }
  if (!time || time.since) return steps;
  return `${localizer.text('runWorked', { time: formatDuration(time.ms, localizer.lang) })} · ${steps}`;
}

/** The line that stands for a run, and opens it. */
export function renderRunLine(options: RunLineOptions) {
  const summary = html`${stateIcon(TOOLS)}<span>${renderWords(options)}</span>`;
  return html`<div part="run" class="run">${disclosure({ state: options.state, summary })}</div>`;
}

export const runStyles = css`
  .run {
    font-variant-numeric: tabular-nums;
  }
  .run:has([aria-expanded='true']) {
    padding-bottom: 4px;
    border-bottom: 1px solid ${border};
  }
  .parts > :is(.step, ghost-reasoning, ghost-activity) + :is(.step, ghost-reasoning, ghost-activity) {
    margin-top: 0;
  }
  .parts > .run + :is(.step, ghost-reasoning, ghost-activity) {
    margin-top: 6px;
  }
  .show-all {
    padding-block: 6px;
  }
`;
