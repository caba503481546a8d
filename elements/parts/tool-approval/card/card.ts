import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { withEdits } from '../../../../runtime/adapter/tools.js';
import { deepEqual } from '../../../../runtime/equal.js';
import type { EditedArguments, ToolPart } from '../../../../runtime/model/parts.js';
import { awaitsReader } from '../../../../runtime/transcript.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { isComposing } from '../../../shared/base/keys.js';
import { isSupported, whyUnavailable } from '../../../shared/controllers/capabilities.js';
import { CommandController, type CommandState } from '../../../shared/controllers/commands.js';
import { ChatRuntimeController, selectCommands } from '../../../shared/controllers/runtime-controller.js';
import { ViewStateController } from '../../../shared/controllers/view-state.js';
import type { Form } from '../../../shared/stored/form-values.js';
import { StoredForm } from '../../../shared/stored/stored-form.js';
import { button } from '../../../shared/templates/button.js';
import { failureNotice } from '../../../shared/templates/notice.js';
import { icon } from '../../../shared/theme/icons.js';
import { SHIELD } from '../../../shared/theme/part-icons.js';
import { faultNotice, faultOf } from '../../check-part.js';
import { ClickGuard } from '../../request/click-guard.js';
import { FocusKeeper } from '../../request/focus-keeper.js';
import { unconfirmedStyles } from '../../request/styles.js';
import { findMessageId, UnconfirmedController } from '../../request/unconfirmed.js';
import { FIRST_LIMIT, LIMIT_GROWTH } from '../../value/format.js';
import { revealStyles } from '../../value/reveal.js';
import { renderArguments, renderEditableArguments } from './arguments.js';
import { callText, type CallText } from './call-text.js';
import { choicesOf, type Choice } from './choices.js';
import { ArgumentEditor, NO_EDITS, type EditorState } from './editor.js';
import { storableTyping } from './stored.js';
import { styles } from './styles.js';

/** What the reader is asked. Another tool or other arguments are another request, even under the same IDs. */
type Request = Pick<ToolPart, 'toolCallId' | 'toolName' | 'input'> & { readonly approvalId?: string };

interface ApprovalState extends CommandState, EditorState {
  /** The request that the other fields belong to. */
  request: Request;
  /** The command of the scope that `sent` belongs to. The runtime's lock on a decision ends with that scope. */
  respond: unknown;
  /** A decision was sent, and the owner has not shown it yet. */
  sent: boolean;
  /** The reason for denying. It is defined once the reader has asked to give one. */
  reason: string;
  /** How many characters of each argument are drawn, once the reader has asked for more. */
  limit: number;
}

/** The inside of `<ghost-tool-approval>`: the card until the decision has left the page and been answered, and then its receipt. */
export class GhostApprovalCard extends GhostElement {
  static override styles = [commonStyles, revealStyles, unconfirmedStyles, styles];

  @property({ attribute: false }) tool!: ToolPart;
  @property({ attribute: false }) messageId?: string;

  private readonly runtime = new ChatRuntimeController(this, selectCommands);
  private readonly commands = new CommandController(this, () => this.runtime.value);
  private readonly viewState = new ViewStateController<ApprovalState>(this);
  private readonly guard = new ClickGuard(this);
  private readonly unconfirmed = new UnconfirmedController(this, {
    request: () => this.call,
    messageId: () => this.messageId,
    runtime: this.runtime,
    commands: this.commands,
    state: () => this.viewState.state,
  });
  private readonly editor = new ArgumentEditor(this, {
    tool: () => this.call,
    state: () => this.viewState.state,
    // Approve comes back where Save was.
    onClose: () => this.guard.reset(),
  });
  /** The request that the last update asked the reader to decide, if it asked. */
  private asked?: Request;
  private drawnText?: { request?: Request; limit: number; edits?: EditedArguments; text: CallText };

  constructor() {
    super();
    new FocusKeeper(this, ['.undo', '.cancel', '.again', '.card', 'ghost-tool']);
    new StoredForm(this, () => this.describeForm());
  }

  /** The page may leave out the `type` of a part that it gives directly. */
  private get call(): ToolPart {
    return { ...this.tool, type: 'tool' };
  }

  private get isAsking(): boolean {
    return !faultOf(this.call) && awaitsReader(this.call);
  }

  protected override update(changed: PropertyValues): void {
    this.followRequest();
    const asked = this.isAsking ? this.viewState.state.value.request : undefined;
    if (asked && asked !== this.asked) {
      this.guard.reset();
      // A key that was meant for the last request must not land on this one's button.
      if (this.shadowRoot?.activeElement) this.renderRoot.querySelector<HTMLElement>('.card')?.focus();
    }
    this.asked = asked;
    super.update(changed);
  }

  private describeForm(): Form<ApprovalState> {
    const { state } = this.viewState;
    return {
      state,
      threadId: this.runtime.value?.identity.threadId,
      request: [state.value.request, this.tool.approval?.editable],
      isOpen: this.isAsking && !state.value.sent,
      pick: storableTyping,
      restore: (restored, picked) => {
        // Stored edits change what Approve would send.
        this.guard.reset();
        restored.set({ ...NO_EDITS, reason: undefined, ...picked });
      },
    };
  }

  /** Starts afresh when the request is another one, and unlocks the card once the owner shows the decision. */
  private followRequest(): void {
    const { state } = this.viewState;
    const { toolCallId, toolName, input, approval } = this.tool;
    const request = { toolCallId, toolName, input, approvalId: approval?.id };
    const respond = this.runtime.value?.controller.respondToToolApproval;
    // A receipt has the reader's own arguments. If the decision turns out not to have arrived, the same request is back.
    const isReceiptOfEdit = approval?.state === 'approved' && !!approval.input;
    if (!isReceiptOfEdit && !deepEqual(request, state.value.request)) {
      state.set({
        request,
        respond,
        sent: false,
        reason: undefined,
        limit: undefined,
        failure: undefined,
        ...NO_EDITS,
      });
    } else if (respond !== state.value.respond) {
      state.set({ respond, sent: false, failure: undefined });
    } else if (state.value.sent && !this.isAsking) {
      state.set({ sent: false });
    }
  }

  /** The reader's values that the card shows in place of the model's. */
  private get edits(): EditedArguments | undefined {
    const unconfirmed = this.tool.approval?.unconfirmed;
    return unconfirmed ? unconfirmed.input : this.viewState.state.value.edits;
  }

  /** A long argument is costly to lay out, so that is done once for each request, limit and edit. */
  private get text(): CallText {
    const { request, limit = FIRST_LIMIT } = this.viewState.state.value;
    const { drawnText: drawn, edits, tool } = this;
    if (drawn && drawn.request === request && drawn.limit === limit && drawn.edits === edits) return drawn.text;
    const text = callText({ toolName: tool.toolName, input: withEdits(tool.input, edits) }, limit);
    this.drawnText = { request, limit, edits, text };
    return text;
  }

  /** `tool` and `edits` are as they were drawn. */
  private decide(
    tool: ToolPart,
    { approved, choiceId }: Pick<Choice, 'approved' | 'choiceId'>,
    edits?: EditedArguments,
  ): void {
    const { state } = this.viewState;
    const { request, respond, sent } = state.value;
    if (sent) return;
    const reason = approved ? undefined : state.value.reason?.trim();
    const decision = {
      messageId: this.messageId || findMessageId(this.runtime.store?.getSnapshot().messages ?? [], tool),
      toolCallId: tool.toolCallId,
      approvalId: tool.approval!.id,
      approved,
      ...(reason && { reason }),
      ...(choiceId !== undefined && { choiceId }),
      ...(approved && edits && { input: edits }),
      seen: { toolName: tool.toolName, input: tool.input },
    };
    void this.commands.run('ghost-approval', decision, {
      state,
      onStart: () => state.set({ sent: true }),
      onFailure: () => state.set({ sent: false }),
      isCurrent: () => state.value.request === request && state.value.respond === respond,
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
        <span>${before}<bdi class="name">${this.text.name}</bdi>${after}</span>
      </div>
    `;
  }

  private renderShowMore() {
    if (this.text.isWhole) return nothing;
    const { state } = this.viewState;
    const showMore = () => state.set({ limit: (state.value.limit ?? FIRST_LIMIT) * LIMIT_GROWTH });
    return html`
      <div class="more">
        ${button({ label: this.t('showMore'), onClick: showMore })}
        <span id="more" class="note">${this.isAsking ? this.t('showAllToApprove') : nothing}</span>
      </div>
    `;
  }

  private renderReasonField(isLocked: boolean) {
    const { state } = this.viewState;
    const tool = this.call;
    const { unconfirmed } = tool.approval!;
    const reason = unconfirmed ? unconfirmed.reason : state.value.reason;
    if (reason === undefined) return nothing;
    const label = this.t('denyReason');
    const handleInput = (event: Event) => state.set({ reason: (event.target as HTMLInputElement).value });
    const handleKeydown = (event: KeyboardEvent) => {
      const denies = event.key === 'Enter' && !event.repeat && !isComposing(event);
      if (!denies) return;
      // Focus may be on Undo by the time that the browser acts on this key.
      event.preventDefault();
      if (!isLocked && this.guard.settled) this.decide(tool, { approved: false });
    };
    return html`<input
      dir="auto"
      aria-label=${label}
      placeholder=${label}
      ?readonly=${!!unconfirmed || !!state.value.sent}
      .value=${live(reason)}
      @input=${handleInput}
      @keydown=${handleKeydown}
    />`;
  }

  private renderChoice(choice: Choice, isLocked: boolean) {
    const { guard, call: tool, edits } = this;
    const needsMore = choice.approved && !this.text.isWhole;
    const isBlocked = isLocked || needsMore;
    const handleClick = (click: MouseEvent) => !isBlocked && guard.accepts(click) && this.decide(tool, choice, edits);
    return html`
      <button
        type="button"
        part=${choice.part}
        class="button ${choice.part === 'approve' ? 'primary' : ''} ${isBlocked ? '' : 'live'}"
        aria-disabled=${isBlocked || !guard.settled ? 'true' : nothing}
        aria-describedby=${needsMore ? 'more' : nothing}
        @click=${handleClick}
      >
        ${choice.label}
      </button>
    `;
  }

  /** `note` says why nothing can be decided now. */
  private renderButtons(note: string | undefined) {
    const takesReason = this.tool.approval!.takesReason !== false;
    const offersReason = takesReason && !note && this.viewState.state.value.reason === undefined;
    const addReason = button({ label: this.t('addReason'), classes: 'quiet', onClick: () => void this.askForReason() });
    return html`
      <div class="buttons" @pointerover=${this.guard.track} @pointermove=${this.guard.track}>
        <span class="note">
          <span role="status">${note}</span>
          ${note ? nothing : this.editor.renderOpenButton()} ${offersReason ? addReason : nothing}
        </span>
        ${repeat(
          this.isAsking ? choicesOf(this.tool.approval!, this.localizer) : [],
          ({ part, choiceId }) => `${part}:${choiceId}`,
          (choice) => this.renderChoice(choice, !!note),
        )}
      </div>
    `;
  }

  private renderDecision() {
    const { sent, failure } = this.viewState.state.value;
    const stage = this.tool.approval!.unconfirmed?.stage;
    const capability = this.runtime.value?.capabilities.toolApproval;
    if (!stage && capability && !isSupported(capability)) {
      return html`<div class="note">${this.t('toolAwaiting')}</div>`;
    }
    const note = sent || stage ? this.t('sending') : capability && whyUnavailable(capability, this.localizer);
    return html`
      ${this.renderReasonField(!!note)} ${failureNotice(failure)}
      ${stage === 'held' ? this.unconfirmed.renderHeld() : this.renderButtons(note)}
    `;
  }

  private renderCall() {
    const { editor, text } = this;
    if (this.isAsking && editor.isOpen) return html`${renderEditableArguments(text, editor)} ${editor.renderButtons()}`;
    return html`${renderArguments(text, this.edits, this.t('edited'))} ${this.renderShowMore()} ${this.renderDecision()}`;
  }

  private renderReceipt() {
    return html`
      <ghost-tool exportparts="summary,details,value" .tool=${this.tool}></ghost-tool>
      ${this.unconfirmed.renderUnknown()}
    `;
  }

  override render() {
    const { approval, state } = this.tool;
    const fault = faultNotice('tool', this.tool, this.localizer);
    if (fault) return fault;
    const isUnderWay = state === 'approval' && !!approval?.unconfirmed && approval.unconfirmed.stage !== 'unknown';
    if (!this.isAsking && !isUnderWay) return this.renderReceipt();
    return html`
      <div
        part="approval"
        class="card"
        role="group"
        aria-labelledby="title"
        aria-describedby=${approval?.description ? 'description' : nothing}
        tabindex="-1"
      >
        ${this.renderTitle()}
        ${approval?.description ? html`<div id="description" part="description" dir="auto">${approval.description}</div>` : nothing}
        ${approval?.reason ? html`<p dir="auto">${approval.reason}</p>` : nothing} ${this.renderCall()}
      </div>
    `;
  }
}
