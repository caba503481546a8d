import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { deepEqual, isRecord, shallowEqual } from '../../../../runtime/equal.js';
import type { ToolPart } from '../../../../runtime/model/parts.js';
import { awaitsReader, partsOf } from '../../../../runtime/transcript.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { isSupported, whyUnavailable } from '../../../shared/controllers/capabilities.js';
import { CommandController, type CommandState } from '../../../shared/controllers/commands.js';
import { ChatRuntimeController, selectCommands } from '../../../shared/controllers/runtime-controller.js';
import { ViewStateController } from '../../../shared/controllers/view-state.js';
import { button } from '../../../shared/templates/button.js';
import { failureNotice } from '../../../shared/templates/notice.js';
import { icon } from '../../../shared/theme/icons.js';
import { SHIELD } from '../../../shared/theme/part-icons.js';
import { faultNotice, faultOf } from '../../check-part.js';
import { revealHidden, revealStyles } from '../../value/reveal.js';
import { renderArguments } from './arguments.js';
import { ClickGuard } from './click-guard.js';
import { styles } from './styles.js';

interface ApprovalState extends CommandState {
  /** The request that the other fields belong to. */
  request: { id: string; respond: unknown };
  /** A decision was sent, and the owner has not acknowledged it yet. */
  sent: boolean;
  /** The reason for denying. It is defined once the reader has asked to give one. */
  reason: string;
}

/** One of the card's deciding buttons. */
interface Choice {
  readonly label: string;
  readonly part: 'approve' | 'deny' | 'choice';
  readonly approved: boolean;
  readonly choiceId?: string;
}

/** The inside of `<ghost-tool-approval>`: the card while the call waits for the reader, and then its receipt. */
export class GhostApprovalCard extends GhostElement {
  static override styles = [commonStyles, revealStyles, styles];

  @property({ attribute: false }) tool!: ToolPart;
  @property({ attribute: false }) messageId?: string;

  private readonly runtime = new ChatRuntimeController(this, selectCommands);
  private readonly commands = new CommandController(this, () => this.runtime.value);
  private readonly viewState = new ViewStateController<ApprovalState>(this);
  private readonly guard = new ClickGuard(this);
  private drawnInput: unknown;

  /** The page may leave out the `type` of a part that it gives directly. */
  private get isAsking(): boolean {
    const tool = { ...this.tool, type: 'tool' } as const;
    return !faultOf(tool) && awaitsReader(tool);
  }

  protected override update(changed: PropertyValues): void {
    this.followRequest();
    const losesFocus = !this.isAsking && this.renderRoot.querySelector('.card:focus-within');
    super.update(changed);
    if (losesFocus) void this.focusReceipt();
  }

  /** Starts afresh when the request is another one. */
  private followRequest(): void {
    const { tool } = this;
    const { state } = this.viewState;
    // The runtime makes new commands for each scope, and its lock on a decision ends with that scope.
    const respond = this.runtime.value?.controller.respondToToolApproval;
    const request = this.isAsking ? { id: JSON.stringify([tool.toolCallId, tool.approval?.id]), respond } : undefined;
    if (!shallowEqual(request, state.value.request)) {
      const reason = request && request.id === state.value.request?.id ? state.value.reason : undefined;
      state.set({ request, reason, sent: false, failure: undefined });
      if (request) this.guard.reset();
    }
    // Other arguments are another thing to approve, even under the same ID.
    if (request && !deepEqual(this.drawnInput, tool.input)) this.guard.reset();
    this.drawnInput = tool.input;
  }

  private async focusReceipt(): Promise<void> {
    const receipt = this.renderRoot.querySelector('ghost-tool');
    await receipt?.updateComplete;
    receipt?.focus({ preventScroll: true });
  }

  private findMessageId(approvalId: string): string {
    const holds = (part: unknown) => isRecord(part) && isRecord(part.approval) && part.approval.id === approvalId;
    const messages = this.runtime.store?.getSnapshot().messages;
    return messages?.findLast((message) => partsOf(message).some(holds))?.id ?? '';
  }

  /** `tool` is the call as it was drawn. */
  private decide(tool: ToolPart, { approved, choiceId }: Choice): void {
    const { state } = this.viewState;
    const { request, sent } = state.value;
    if (sent) return;
    const approvalId = tool.approval!.id;
    const reason = approved ? undefined : state.value.reason?.trim();
    const decision = {
      messageId: this.messageId || this.findMessageId(approvalId),
      toolCallId: tool.toolCallId,
      approvalId,
      approved,
      ...(reason && { reason }),
      ...(choiceId !== undefined && { choiceId }),
    };
    void this.commands.run('ghost-approval', decision, {
      state,
      onStart: () => state.set({ sent: true }),
      onFailure: () => state.set({ sent: false }),
      isCurrent: () => state.value.request === request,
    });
  }

  private async askForReason(): Promise<void> {
    this.viewState.state.set({ reason: '' });
    await this.updateComplete;
    this.renderRoot.querySelector('input')?.focus();
  }

  private renderTitle() {
    const [before, after] = this.t('approvalTitle').split('{tool}');
    return html`
      <div class="title" id="title">
        ${icon(SHIELD)}
        <span>${before}<bdi class="name">${revealHidden(this.tool.toolName)}</bdi>${after}</span>
      </div>
    `;
  }

  private renderReasonField() {
    const { state } = this.viewState;
    if (state.value.reason === undefined) return nothing;
    const label = this.t('denyReason');
    const handleInput = (event: Event) => state.set({ reason: (event.target as HTMLInputElement).value });
    return html`<input
      dir="auto"
      aria-label=${label}
      placeholder=${label}
      .value=${live(state.value.reason)}
      @input=${handleInput}
    />`;
  }

  private renderChoice(choice: Choice, isBlocked: boolean) {
    const { tool, guard } = this;
    const handleClick = (click: MouseEvent) => !isBlocked && guard.accepts(click) && this.decide(tool, choice);
    return html`
      <button
        type="button"
        part=${choice.part}
        class="button ${choice.part === 'approve' ? 'primary' : ''} ${isBlocked ? '' : 'live'}"
        aria-disabled=${isBlocked || !guard.settled ? 'true' : nothing}
        @click=${handleClick}
      >
        ${choice.label}
      </button>
    `;
  }

  private get choices(): Choice[] {
    const further = this.tool.approval?.choices ?? [];
    return [
      { label: this.t('deny'), part: 'deny', approved: false },
      ...further.map(({ id, label, approved = true }) => ({ label, part: 'choice' as const, approved, choiceId: id })),
      { label: this.t('approve'), part: 'approve', approved: true },
    ];
  }

  private renderDecision() {
    const { sent, reason, failure } = this.viewState.state.value;
    const capability = this.runtime.value?.capabilities.toolApproval;
    if (capability && !isSupported(capability)) return html`<div class="note">${this.t('toolAwaiting')}</div>`;
    const note = sent ? this.t('sending') : capability && whyUnavailable(capability, this.localizer);
    const addReason = button({ label: this.t('addReason'), classes: 'quiet', onClick: () => void this.askForReason() });
    return html`
      ${this.renderReasonField()} ${failureNotice(failure)}
      <div class="buttons" @pointerover=${this.guard.track} @pointermove=${this.guard.track}>
        <span class="note">
          <span role="status">${note}</span>
          ${!note && reason === undefined ? addReason : nothing}
        </span>
        ${repeat(
          this.choices,
          ({ part, choiceId }) => `${part}:${choiceId}`,
          (choice) => this.renderChoice(choice, !!note),
        )}
      </div>
    `;
  }

  override render() {
    const { tool } = this;
    const fault = faultNotice('tool', tool, this.localizer);
    if (fault) return fault;
    if (!this.isAsking) return html`<ghost-tool exportparts="summary,details,value" .tool=${tool}></ghost-tool>`;
    return html`
      <div part="approval" class="card" role="group" aria-labelledby="title">
        ${this.renderTitle()} ${tool.approval?.reason ? html`<p dir="auto">${tool.approval.reason}</p>` : nothing}
        ${renderArguments(tool.input)} ${this.renderDecision()}
      </div>
    `;
  }
}
