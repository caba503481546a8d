import '../value/define.js';
import { html, nothing } from 'lit';
import { deepEqual } from '../../../runtime/equal.js';
import { isRecord, shallowEqual } from '../../../runtime/equal.js';
import type { ApprovalChoice, ToolPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { button } from '../../shared/base/controls.js';
import { emit } from '../../shared/base/events.js';
import { drawsFrom, redraw, type ViewMemory } from '../../shared/base/memory.js';
import { notice } from '../../shared/base/notice.js';
import { isSupported, reportFailure, whyUnavailable } from '../../shared/controllers/intent.js';
import { icon } from '../../shared/theme/icons.js';
import { SHIELD } from '../../shared/theme/view-icons.js';
import { asksReader } from '../tool/asks-reader.js';
import { revealHidden, revealStyles } from '../value/reveal.js';
import { ClickGuard } from './click-guard.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostToolApproval } from './tool-approval.js';
import { styles } from './styles.js';

/** More arguments than this read better as one value than as a list. */
const MAX_LISTED = 40;

export interface ApprovalMemory extends ViewMemory {
  /** The request that the other fields belong to. */
  request?: { id: string; respond: unknown };
  /** A decision was sent, and the owner has not acknowledged it yet. */
  sent?: boolean;
  /** Defined once the reader has asked to give one. */
  reason?: string;
  failure?: string;
}

export class ApprovalView extends BaseView<GhostToolApproval> {
  readonly styles = [revealStyles, styles];

  private readonly guard = new ClickGuard(this.host);
  /** The arguments that were last drawn. */
  private input: unknown;

  /** Starts afresh when the request is another one, and moves focus to the receipt when there is none. */
  private followRequest(): void {
    const { tool, memory } = this.host;
    // The runtime makes new commands for each scope, and its lock on a decision ends with that scope.
    const respond = this.host.runtime.value?.controller.respondToToolApproval;
    const request =
      tool && asksReader(tool) ? { id: JSON.stringify([tool.toolCallId, tool.approval?.id]), respond } : undefined;
    if (!shallowEqual(request, memory.request)) {
      const reason = request && request.id === memory.request?.id ? memory.reason : undefined;
      Object.assign(memory, { request, reason, sent: false, failure: undefined });
      if (request) this.guard.reset();
    }
    // Other arguments are another thing to approve, even under the same ID.
    if (request && !deepEqual(this.input, tool!.input)) this.guard.reset();
    this.input = tool!.input;
    drawsFrom(memory, this.host);
    if (!request && this.host.hasUpdated && this.host.renderRoot.querySelector('.card:focus-within'))
      void this.focusReceipt();
  }

  private async focusReceipt(): Promise<void> {
    await this.host.updateComplete;
    const receipt = this.host.renderRoot.querySelector('ghost-tool');
    await receipt?.updateComplete;
    receipt?.focus({ preventScroll: true });
  }

  private findMessageId(approvalId: string): string {
    const holds = (part: unknown) => isRecord(part) && isRecord(part.approval) && part.approval.id === approvalId;
    return (
      this.host.runtime.store?.getSnapshot().messages.findLast((message) => partsOf(message).some(holds))?.id ?? ''
    );
  }

  private async decide(tool: ToolPart, approved: boolean, choiceId?: string): Promise<void> {
    const { memory } = this.host;
    const { request } = memory;
    const runtime = this.host.runtime.value;
    const approvalId = tool.approval!.id;
    const reason = approved ? undefined : memory.reason?.trim();
    const decision = {
      messageId: this.host.messageId || this.findMessageId(approvalId),
      toolCallId: tool.toolCallId,
      approvalId,
      approved,
      ...(reason && { reason }),
      ...(choiceId !== undefined && { choiceId }),
    };
    if (memory.sent || !emit(this.host, 'ghost-approval', { ...decision, threadId: runtime?.identity.threadId }))
      return;
    Object.assign(memory, { sent: true, failure: undefined });
    this.host.requestUpdate();
    try {
      await runtime?.controller.respondToToolApproval(decision);
    } catch (error) {
      const failure = reportFailure(this.host, this.localizer, error);
      if (memory.request === request) Object.assign(memory, { sent: false, failure });
      redraw(memory);
    }
  }

  private async askForReason(): Promise<void> {
    this.host.memory.reason = '';
    this.host.requestUpdate();
    await this.host.updateComplete;
    this.host.renderRoot.querySelector('input')?.focus();
  }

  private renderArguments(input: unknown) {
    if (input === undefined) return nothing;
    const value = (value: unknown) => html`<ghost-value exact exportparts="value" .value=${value}></ghost-value>`;
    const entries =
      isRecord(input) && Object.getPrototypeOf(input) === Object.prototype ? Object.entries(input) : undefined;
    if (!entries || entries.length > MAX_LISTED)
      return html`<div part="arguments" class="arguments">${value(input)}</div>`;
    if (!entries.length) return nothing;
    return html`<dl part="arguments" class="arguments">${entries.map(([name, given]) => html`<dt><bdi>${revealHidden(name)}</bdi></dt><dd>${value(given)}</dd>`)}</dl>`;
  }

  private renderDecision(tool: ToolPart) {
    const { guard } = this;
    const { memory } = this.host;
    const capability = this.host.runtime.value?.capabilities.toolApproval;
    if (capability && !isSupported(capability)) return html`<div class="note">${this.t('toolAwaiting')}</div>`;
    const note = memory.sent ? this.t('sending') : capability && whyUnavailable(capability, this.localizer);
    const choice = (label: string, part: string, approved: boolean, choiceId?: string) =>
      html`<button type="button" part=${part} class="button ${part === 'approve' ? 'primary' : ''} ${note ? '' : 'live'}" aria-disabled=${note || !guard.settled ? 'true' : nothing} @click=${(click: MouseEvent) => !note && guard.accepts(click) && this.decide(tool, approved, choiceId)}>${label}</button>`;
    const further = ({ id, label, approved = true }: ApprovalChoice) => choice(label, 'choice', approved, id);
    const handleReason = (event: Event) => (memory.reason = (event.target as HTMLInputElement).value);
    return html`${memory.reason === undefined ? nothing : html`<input dir="auto" aria-label=${this.t('denyReason')} placeholder=${this.t('denyReason')} .value=${memory.reason} @input=${handleReason} />`}${memory.failure ? notice({ text: this.t('commandFailed', { cause: memory.failure }), alert: true }) : nothing}<div class="buttons" @pointerover=${guard.track} @pointermove=${guard.track}><span class="note"><span role="status">${note}</span>${!note && memory.reason === undefined ? button({ label: this.t('addReason'), look: 'quiet', onClick: () => void this.askForReason() }) : nothing}</span>${choice(this.t('deny'), 'deny', false)}${tool.approval?.choices?.map(further)}${choice(this.t('approve'), 'approve', true)}</div>`;
  }

  render() {
    const { tool } = this.host;
    if (!tool) return nothing;
    this.followRequest();
    if (!asksReader(tool))
      return html`<ghost-tool exportparts="summary,details,value" .tool=${tool} .memory=${this.host.memory}></ghost-tool>`;
    const [before, after] = this.t('approvalTitle').split('{tool}');
    return html`<div part="approval" class="card" role="group" aria-labelledby="title"><div class="title" id="title">${icon(SHIELD)}<span>${before}<bdi class="name">${revealHidden(tool.toolName)}</bdi>${after}</span></div>${tool.approval?.reason ? html`<p dir="auto">${tool.approval.reason}</p>` : nothing}${this.renderArguments(tool.input)}${this.renderDecision(tool)}</div>`;
  }
}
