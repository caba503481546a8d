import { html, nothing } from 'lit';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { markdownParts } from '../../markdown/parts.js';
import { emit } from '../../shared/base/events.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { disclosure, disclosureStyles, stateIcon, type DisclosureState } from '../../shared/templates/disclosure.js';
import { ALERT } from '../../shared/theme/icons.js';
import { faultNotice } from '../check-part.js';
import { viewParts } from '../message-parts/parts.js';
import { renderTranscript } from '../subagent/template.js';
import { revealName, revealStyles } from '../value/reveal.js';
import { viewNameOf } from './call-view.js';
import { describeCall, type CallDescription } from './describe-call.js';
import { labelStyles, renderLabel } from './label.js';
import { decisionOf, outcomeOf, reportsFailure } from './outcome.js';
import { styles } from './styles.js';
import type { TerminalContent, ToolViews } from './tool-views.js';

export const toolStyles = [disclosureStyles, revealStyles, labelStyles, styles];

export interface ToolOptions {
  readonly host: GhostElement;
  readonly state: ViewState<DisclosureState>;
  readonly toolViews?: ToolViews;
}

/** The calls whose `label` or `map` has thrown. Each is reported once, however often it is drawn. */
const reported = new WeakSet<ViewState>();

/** The exit code of a command that ran to its end and did not succeed. */
function failingExitCode({ state }: ToolPart, terminal: TerminalContent | undefined): number | undefined {
  return (state === 'output' && terminal?.exitCode) || undefined;
}

/** What a call's terminal shows. Any other view is not worked out until the reader opens the call. */
function terminalIn(tool: ToolPart, description: CallDescription, toolViews?: ToolViews): TerminalContent | undefined {
  const view = viewNameOf(tool, toolViews) === 'terminal' ? description.view : undefined;
  return view?.name === 'terminal' ? view : undefined;
}

function renderSummary(tool: ToolPart, description: CallDescription, code: number | undefined, localizer: Localizer) {
  const [outcome, path] = outcomeOf(tool);
  const failed = outcome === 'toolFailed' || !!code;
  const decision = decisionOf(tool);
  const result = code ? localizer.text('terminalExit', { code: String(code) }) : localizer.text(outcome);
  const words = (decision ? `${localizer.text(decision)} · ` : '') + result;
  const isSaid = description.tellsOutcome && !decision && !code;
  return html`
    ${stateIcon(code ? ALERT : (outcome === 'toolDone' && description.icon) || path, failed)}
    <span class="words">
      ${renderLabel(description)}
      <span class="outcome ${failed ? 'failed' : ''} ${isSaid ? 'unseen' : ''}">${words}</span>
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

/** The call as the backend gave it. */
function renderValues(tool: ToolPart, { label }: CallDescription, localizer: Localizer) {
  const [outcome] = outcomeOf(tool);
  // The reason of a decision that the server turned away is not the reason for what happened.
  const reason = tool.approval?.unconfirmed?.alreadyDecided ? undefined : tool.approval?.reason;
  const name = html`<div class="heading">${localizer.text('toolName')} <code>${revealName(tool.toolName)}</code></div>`;
  return [
    label === tool.toolName ? nothing : name,
    renderSection(localizer.text('input'), tool.input ?? {}),
    renderSection(localizer.text('reason'), reason || undefined),
    renderSection(localizer.text('output'), outcome === 'toolDenied' ? undefined : tool.output),
    renderSection(localizer.text('toolFailed'), outcome === 'toolFailed' ? tool.error : undefined),
  ];
}

function renderDetails(tool: ToolPart, description: CallDescription, { host: { localizer }, state }: ToolOptions) {
  const { view } = description;
  const values = () => renderValues(tool, description, localizer);
  if (!view && !tool.messages?.length) return values();
  // Only a terminal shows the result. With another view, a failure needs its cause beside it.
  const needsValues = view?.name !== 'terminal' && (tool.state === 'error' || reportsFailure(tool));
  return html`
    ${view ? html`<ghost-tool-view exportparts="${viewParts},${markdownParts}" .view=${view} .running=${tool.state === 'running'}></ghost-tool-view>` : nothing}
    ${renderTranscript(tool)}
    ${disclosure({
      state: state.child('values'),
      openByDefault: needsValues || !!tool.approval?.reason,
      summary: localizer.text('details'),
      body: values,
    })}
  `;
}

export function renderTool(tool: ToolPart, options: ToolOptions) {
  const { host, state, toolViews } = options;
  const { localizer } = host;
  const fault = faultNotice('tool', tool, localizer);
  if (fault) return fault;
  const onError = (error: unknown) => {
    if (!reported.has(state)) emit(host, 'ghost-error', { error });
    reported.add(state);
  };
  const description = describeCall(tool, { toolViews, localizer, onError });
  const terminal = terminalIn(tool, description, toolViews);
  const printsOutput = tool.state === 'running' && !!tool.output && !!terminal;
  return disclosure({
    state,
    openByDefault: printsOutput,
    summary: renderSummary(tool, description, failingExitCode(tool, terminal), localizer),
    body: () => renderDetails(tool, description, options),
  });
}
