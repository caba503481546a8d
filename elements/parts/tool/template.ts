import { html, nothing } from 'lit';
import type { ToolPart } from '../../../runtime/model/parts.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { disclosure, disclosureStyles, stateIcon, type DisclosureState } from '../../shared/templates/disclosure.js';
import { faultNotice } from '../check-part.js';
import { revealName, revealStyles } from '../value/reveal.js';
import { decisionOf, outcomeOf } from './outcome.js';
import { styles } from './styles.js';

export const toolStyles = [disclosureStyles, revealStyles, styles];

function renderSummary(tool: ToolPart, localizer: Localizer) {
  const [outcome, path] = outcomeOf(tool);
  const failed = outcome === 'toolFailed';
  const decision = decisionOf(tool);
  const words = (decision ? `${localizer.text(decision)} · ` : '') + localizer.text(outcome);
  return html`
    ${stateIcon(path, failed)}
    <span class="words">
      <bdi class="name">${revealName(tool.toolName)}</bdi>
      <span class="outcome ${failed ? 'failed' : ''}">${words}</span>
    </span>
  `;
}

function renderSection(heading: string, value: unknown) {
  if (value === undefined) return nothing;
  return html`
    <div class="heading">${heading}</div>
    <ghost-value exportparts="value" .value=${value}></ghost-value>
  `;
}

function renderDetails(tool: ToolPart, localizer: Localizer) {
  const [outcome] = outcomeOf(tool);
  // The reason of a decision that the server turned away is not the reason for what happened.
  const reason = tool.approval?.unconfirmed?.alreadyDecided ? undefined : tool.approval?.reason;
  return [
    renderSection(localizer.text('input'), tool.input ?? {}),
    renderSection(localizer.text('reason'), reason || undefined),
    renderSection(localizer.text('output'), outcome === 'toolDenied' ? undefined : tool.output),
    renderSection(localizer.text('toolFailed'), outcome === 'toolFailed' ? tool.error : undefined),
  ];
}

export function renderTool(tool: ToolPart, state: ViewState<DisclosureState>, localizer: Localizer) {
  return (
    faultNotice('tool', tool, localizer) ??
    disclosure({ state, summary: renderSummary(tool, localizer), body: () => renderDetails(tool, localizer) })
  );
}
