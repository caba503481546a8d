import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { isRecord, shallowEqual } from '../../runtime/equal.js';
import type { ApprovalChoice, ToolPart } from '../../runtime/model/parts.js';
import { partsOf } from '../../runtime/transcript.js';
import { button } from '../base/controls.js';
import { emit } from '../base/events.js';
import { GhostElement } from '../base/ghost-element.js';
import type { ViewMemory } from '../base/memory.js';
import { notice, noticeStyles } from '../base/notice.js';
import { isSupported, reportFailure, whyUnavailable } from '../controllers/intent.js';
import { ChatRuntimeController, selectCommands } from '../controllers/runtime-controller.js';
import { baseStyles, buttonStyles } from '../theme/base.js';
import { icon, SHIELD } from '../theme/icons.js';
import { asksReader } from '../tool/outcome.js';
import { revealHidden, revealStyles } from '../value/reveal.js';
import { ClickGuard } from './click-guard.js';
import { styles } from './styles.js';

/** More arguments than this read better as one value than as a list. */
const MAX_LISTED = 40;

interface ApprovalMemory extends ViewMemory {
  /** The request that the other fields belong to. */
  request?: { id: string; respond: unknown };
  /** A decision was sent, and the owner has not acknowledged it yet. */
  sent?: boolean;
  /** Defined once the reader has asked to give one. */
  reason?: string;
  failure?: string;
}

/**
 * Asks the reader to approve a tool call, and folds to a receipt once the owner has the decision.
 *
 * @fires ghost-approval - The reader decided. `preventDefault()` vetoes the command.
 * @fires ghost-error - The decision failed.
 * @csspart approval - The card.
 * @csspart arguments - The list of arguments.
 * @csspart approve - The Approve button.
 * @csspart deny - The Deny button.
 */
export class GhostToolApproval extends GhostElement {
  static override styles = [baseStyles, buttonStyles, noticeStyles, revealStyles, styles];

  @property({ attribute: false }) tool?: ToolPart;
  /** The message that holds the call. With a store it is looked up when omitted. */
  @property({ attribute: 'message-id' }) messageId?: string;
  /** @internal */
  @property({ attribute: false }) memory: ApprovalMemory = {};

  private readonly runtime = new ChatRuntimeController(this, selectCommands);
  private readonly guard = new ClickGuard(this);

  protected override update(changed: PropertyValues): void {
    const { tool, memory } = this;
    // The runtime makes new commands for each scope, and its lock on a decision ends with that scope.
    const respond = this.runtime.value?.controller.respondToToolApproval;
    const request =
      tool && asksReader(tool) ? { id: JSON.stringify([tool.toolCallId, tool.approval?.id]), respond } : undefined;
    if (!shallowEqual(request, memory.request)) {
      Object.assign(memory, { request, sent: false, reason: undefined, failure: undefined });
      if (request) this.guard.reset();
    }
    const hadFocus = !!this.renderRoot.querySelector('.card:focus-within');
    super.update(changed);
    if (hadFocus && !request) void this.focusReceipt();
  }

  private async focusReceipt(): Promise<void> {
    const receipt = this.renderRoot.querySelector('ghost-tool');
    await receipt?.updateComplete;
    receipt?.focus({ preventScroll: true });
  }

  private findMessageId(approvalId: string): string {
    const holds = (part: unknown) => isRecord(part) && isRecord(part.approval) && part.approval.id === approvalId;
    return this.runtime.store?.getSnapshot().messages.findLast((message) => partsOf(message).some(holds))?.id ?? '';
  }

  private async decide(tool: ToolPart, approved: boolean, choiceId?: string): Promise<void> {
    const { memory } = this;
    const { request } = memory;
    const runtime = this.runtime.value;
    const approvalId = tool.approval!.id;
    const reason = approved ? undefined : memory.reason?.trim();
    const decision = {
      messageId: this.messageId || this.findMessageId(approvalId),
      toolCallId: tool.toolCallId,
      approvalId,
      approved,
      ...(reason && { reason }),
      ...(choiceId !== undefined && { choiceId }),
    };
    if (memory.sent || !emit(this, 'ghost-approval', { ...decision, threadId: runtime?.identity.threadId })) return;
    Object.assign(memory, { sent: true, failure: undefined });
    this.requestUpdate();
    try {
      await runtime?.controller.respondToToolApproval(decision);
    } catch (error) {
      const failure = reportFailure(this, this.localizer, error);
      if (memory.request === request) Object.assign(memory, { sent: false, failure });
      this.requestUpdate();
    }
  }

  private async askForReason(): Promise<void> {
    this.memory.reason = '';
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector('input')?.focus();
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
    const { memory, guard } = this;
    const capability = this.runtime.value?.capabilities.toolApproval;
    if (capability && !isSupported(capability)) return html`<div class="note">${this.t('toolAwaiting')}</div>`;
    const note = memory.sent ? this.t('sending') : capability && whyUnavailable(capability, this.localizer);
    const choice = (label: string, part: string, approved: boolean, choiceId?: string) =>
      html`<button type="button" part=${part} class="button ${part === 'approve' ? 'primary' : ''} ${note ? '' : 'live'}" aria-disabled=${note || !guard.settled ? 'true' : nothing} @click=${(click: MouseEvent) => !note && guard.accepts(click) && this.decide(tool, approved, choiceId)}>${label}</button>`;
    const further = ({ id, label, approved = true }: ApprovalChoice) => choice(label, 'choice', approved, id);
    const handleReason = (event: Event) => (memory.reason = (event.target as HTMLInputElement).value);
    return html`${memory.reason === undefined ? nothing : html`<input dir="auto" aria-label=${this.t('denyReason')} placeholder=${this.t('denyReason')} .value=${memory.reason} @input=${handleReason} />`}${memory.failure ? notice({ text: this.t('commandFailed', { cause: memory.failure }), alert: true }) : nothing}<div class="buttons" @pointerover=${guard.track} @pointermove=${guard.track}><span class="note"><span role="status">${note}</span>${!note && memory.reason === undefined ? button({ label: this.t('addReason'), look: 'quiet', onClick: () => void this.askForReason() }) : nothing}</span>${choice(this.t('deny'), 'deny', false)}${tool.approval?.choices?.map(further)}${choice(this.t('approve'), 'approve', true)}</div>`;
  }

  override render() {
    const { tool } = this;
    if (!tool) return nothing;
    if (!asksReader(tool))
      return html`<ghost-tool exportparts="summary,details,value" .tool=${tool} .memory=${this.memory}></ghost-tool>`;
    const [before, after] = this.t('approvalTitle').split('{tool}');
    return html`<div part="approval" class="card" role="group" aria-labelledby="title"><div class="title" id="title">${icon(SHIELD)}<span>${before}<bdi class="name">${revealHidden(tool.toolName)}</bdi>${after}</span></div>${tool.approval?.reason ? html`<p dir="auto">${tool.approval.reason}</p>` : nothing}${this.renderArguments(tool.input)}${this.renderDecision(tool)}</div>`;
  }
}
