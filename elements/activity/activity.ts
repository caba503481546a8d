import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ActivityPart, ActivityState, ActivityStep } from '../../runtime/model/parts.js';
import { disclosure, disclosureStyles, stateIcon } from '../base/disclosure.js';
import { GhostElement } from '../base/ghost-element.js';
import type { ViewMemory } from '../base/memory.js';
import type { GhostStrings } from '../i18n/strings.js';
import { baseStyles } from '../theme/base.js';
import { ALERT, CLOCK, DASH, DONE, SPINNER } from '../theme/icons.js';
import { styles } from './styles.js';

const LOOKS: Record<ActivityState, [label: keyof GhostStrings, icon: string]> = {
  pending: ['stepPending', CLOCK],
  running: ['toolRunning', SPINNER],
  complete: ['toolDone', DONE],
  error: ['toolFailed', ALERT],
  cancelled: ['toolCancelled', DASH],
};

export function isActivityState(state: unknown): boolean {
  return Object.hasOwn(LOOKS, state as string);
}

/**
 * Progress, with its steps. It is open while it runs and folds when done, unless the reader has toggled it.
 *
 * @csspart summary - The line.
 * @csspart details - The steps.
 */
export class GhostActivity extends GhostElement {
  static override styles = [baseStyles, disclosureStyles, styles];

  @property({ attribute: false }) activity?: ActivityPart;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory = {};

  private renderStep({ label, state }: ActivityStep) {
    const [word, path] = LOOKS[state] ?? LOOKS.pending;
    const shown = state === 'error' || state === 'cancelled';
    return html`${stateIcon(path, state === 'error')}<bdi class="label">${label}</bdi> <span class=${shown ? 'word' : 'unseen'}>${this.t(word)}</span>`;
  }

  override render() {
    const { activity } = this;
    if (!activity) return nothing;
    const { steps } = activity;
    if (!steps?.length) return html`<div part="summary" class="line">${this.renderStep(activity)}</div>`;
    return disclosure(this, {
      memory: this.memory,
      openByDefault: activity.state === 'running',
      summary: this.renderStep(activity),
      body: () => html`<ol>${steps.map((step) => html`<li class="line">${this.renderStep(step)}</li>`)}</ol>`,
    });
  }
}
