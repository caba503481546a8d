import { html, nothing } from 'lit';
import type { ActivityState, ActivityStep } from '../../../runtime/model/parts.js';
import { disclosure, disclosureStyles, stateIcon } from '../../shared/base/disclosure.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';
import { ALERT } from '../../shared/theme/icons.js';
import { CLOCK, DASH, DONE, SPINNER } from '../../shared/theme/view-icons.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostActivity } from './activity.js';
import { styles } from './styles.js';

const LOOKS: Record<ActivityState, [label: keyof GhostStrings, icon: string]> = {
  pending: ['stepPending', CLOCK],
  running: ['toolRunning', SPINNER],
  complete: ['toolDone', DONE],
  error: ['toolFailed', ALERT],
  cancelled: ['toolCancelled', DASH],
};

export class ActivityView extends BaseView<GhostActivity> {
  readonly styles = [disclosureStyles, styles];

  private renderStep({ label, state }: ActivityStep) {
    const [word, path] = LOOKS[state] ?? LOOKS.pending;
    const shown = state === 'error' || state === 'cancelled';
    return html`${stateIcon(path, state === 'error')}<bdi class="label">${label}</bdi> <span class=${shown ? 'word' : 'unseen'}>${this.t(word)}</span>`;
  }

  render() {
    const { activity } = this.host;
    if (!activity) return nothing;
    const { steps } = activity;
    if (!steps?.length) return html`<div part="summary" class="line">${this.renderStep(activity)}</div>`;
    return disclosure(this.host, {
      memory: this.host.memory,
      openByDefault: activity.state === 'running',
      summary: this.renderStep(activity),
      body: () => html`<ol>${steps.map((step) => html`<li class="line">${this.renderStep(step)}</li>`)}</ol>`,
    });
  }
}
