import { html } from 'lit';
import type { ActivityPart, ActivityState, ActivityStep } from '../../../runtime/model/parts.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';
import { disclosure, disclosureStyles, stateIcon, type DisclosureState } from '../../shared/templates/disclosure.js';
import { ALERT } from '../../shared/theme/icons.js';
import { CLOCK, DASH, DONE, SPINNER } from '../../shared/theme/part-icons.js';
import { faultNotice } from '../check-part.js';
import { styles } from './styles.js';

export const activityStyles = [disclosureStyles, styles];

const OUTCOMES: Record<ActivityState, [label: keyof GhostStrings, icon: string]> = {
  pending: ['stepPending', CLOCK],
  running: ['toolRunning', SPINNER],
  complete: ['toolDone', DONE],
  error: ['toolFailed', ALERT],
  cancelled: ['toolCancelled', DASH],
};

function renderStep({ label, state }: ActivityStep, localizer: Localizer) {
  const [word, path] = OUTCOMES[state] ?? OUTCOMES.pending;
  const showsWord = state === 'error' || state === 'cancelled';
  return html`
    ${stateIcon(path, state === 'error')}
    <bdi class="label">${label}</bdi>
    <span class=${showsWord ? 'word' : 'unseen'}>${localizer.text(word)}</span>
  `;
}

export function renderActivity(activity: ActivityPart, state: ViewState<DisclosureState>, localizer: Localizer) {
  const fault = faultNotice('activity', activity, localizer);
  if (fault) return fault;
  const { steps } = activity;
  const summary = renderStep(activity, localizer);
  if (!steps?.length) return html`<div part="summary" class="line">${summary}</div>`;
  const body = () => html`
    <ol>
      ${steps.map((step) => html`<li class="line">${renderStep(step, localizer)}</li>`)}
    </ol>
  `;
  return disclosure({ state, openByDefault: activity.state === 'running', summary, body });
}
