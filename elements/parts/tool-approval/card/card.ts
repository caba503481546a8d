import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { shareList } from '../../../../runtime/adapter/share.js';
import { withEdits } from '../../../../runtime/adapter/tools.js';
import { deepEqual } from '../../../../runtime/equal.js';
import type { EditedArguments, ToolPart } from '../../../../runtime/model/parts.js';
import { awaitsReader, type PartPlace } from '../../../../runtime/transcript.js';
import { shownFields } from '../../../chat/composer/find-composer.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { isSupported, whyUnavailable } from '../../../shared/controllers/capabilities.js';
import { CommandController } from '../../../shared/controllers/commands.js';
import { ChatRuntimeController, selectCommands } from '../../../shared/controllers/runtime-controller.js';
import { SettingsController } from '../../../shared/controllers/settings.js';
import { ViewStateController } from '../../../shared/controllers/view-state.js';
import type { Form } from '../../../shared/stored/form-values.js';
import { StoredForm } from '../../../shared/stored/stored-form.js';
import { button } from '../../../shared/templates/button.js';
import { failureNotice, notice } from '../../../shared/templates/notice.js';
import { icon } from '../../../shared/theme/icons.js';
import { SHIELD } from '../../../shared/theme/part-icons.js';
import { faultNotice, faultOf } from '../../check-part.js';
import { CustomViews } from '../../message-parts/custom-views.js';
import { messagePartsParts } from '../../message-parts/parts.js';
import type { ApprovalContext } from '../../message-parts/renderer.js';
import { ClickGuard } from '../../request/click-guard.js';
import { FocusKeeper } from '../../request/focus-keeper.js';
import { renderAsker } from '../../request/place.js';
import { askerStyles, unconfirmedStyles } from '../../request/styles.js';
import { UnconfirmedController } from '../../request/unconfirmed.js';
import { FIRST_LIMIT, LIMIT_GROWTH } from '../../value/format.js';
import { revealStyles } from '../../value/reveal.js';
import { renderArguments, renderCovers, renderEditableArguments } from './arguments.js';
import { renderButtons, renderReasonField, type Controls } from './buttons.js';
import { callText, type CallText } from './call-text.js';
import { choicesOf, type Choice } from './choices.js';
import { argumentsIn, changeOf, ChangePreview, type Change } from './diff.js';
import { ArgumentEditor, NO_EDITS } from './editor.js';
import { followRequest, type ApprovalState } from './state.js';
import { storableTyping } from './stored.js';
import { styles } from './styles.js';
import { DecideTogether, type Offer } from './together.js';

/** The call with the reader's edits, laid out. `from` has what it was made from. */
interface Shown {
  readonly from: readonly unknown[];
  readonly call: ToolPart;
  readonly text: CallText;
  readonly change?: Change;
}

/** The inside of `<ghost-tool-approval>`: the card until the decision has left the page and been answered, and then its receipt. */
export class GhostApprovalCard extends GhostElement {
  static override styles = [commonStyles, revealStyles, askerStyles, unconfirmedStyles, styles];

  @property({ attribute: false }) tool!: ToolPart;
  @property({ attribute: false }) place?: Partial<PartPlace>;

  private readonly runtime = new ChatRuntimeController(this, selectCommands);
  private readonly commands = new CommandController(this, () => this.runtime.value);
  private readonly viewState = new ViewStateController<ApprovalState>(this);
  private readonly settings: SettingsController = new SettingsController(this);
  private readonly guard = new ClickGuard(this);
  private readonly preview = new ChangePreview(this);
  private readonly together = new DecideTogether(this);
  private readonly customViews = new CustomViews<ApprovalContext>(this);
  private readonly unconfirmed = new UnconfirmedController(this, {
    request: () => this.call,
    place: () => this.place,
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
  /** The request that the last update asked the reader to decide, with what the server said of it. */
  private asked?: { readonly request: unknown; readonly terms: readonly unknown[] };
  private lastShown?: Shown;
  private lastOffer?: Offer & { readonly shown: Shown };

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

  /** A decision that is held or on its way still shows as the card. */
  private get isCard(): boolean {
    const stage = this.tool.approval?.unconfirmed?.stage;
    return this.isAsking || (!faultOf(this.call) && this.tool.state === 'approval' && !!stage && stage !== 'unknown');
  }

  /** The reader's values that the card shows in place of the model's. */
  private get edits(): EditedArguments | undefined {
    const unconfirmed = this.tool.approval?.unconfirmed;
    return unconfirmed ? unconfirmed.input : this.viewState.state.value.edits;
  }

  /** A long argument is costly to lay out, so that is done once for each request, limit and edit. */
  private get shown(): Shown {
    const { request, limit = FIRST_LIMIT, showsTexts } = this.viewState.state.value;
    const { lastShown, edits } = this;
    const { toolViews } = this.settings.value;
    const repeatsDiff = showsTexts || this.editor.isOpen || this.preview.hasFailed;
    const from = [request, this.asked, limit, edits, repeatsDiff];
    if (lastShown && shareList(lastShown.from, from) === lastShown.from) return lastShown;
    const call = { ...this.call, input: withEdits(this.tool.input, edits) };
    const options = { toolViews, localizer: this.localizer };
    const change = changeOf(call, !!edits, options);
    const text = callText(call, limit, change && !repeatsDiff ? argumentsIn(change, call, options) : []);
    return (this.lastShown = { from, call, text, change });
  }

  private get isReadable(): boolean {
    return this.shown.text.isWhole && this.preview.isReadable && !this.editor.isOpen;
  }

  private get takesDecisions(): boolean {
    const capability = this.runtime.value?.capabilities.toolApproval;
    return !capability || isSupported(capability);
  }

  /** Why nothing can be decided now. */
  private get lockReason(): string | undefined {
    if (this.viewState.state.value.sent || this.tool.approval!.unconfirmed) return this.t('sending');
    const capability = this.runtime.value?.capabilities.toolApproval;
    return capability && whyUnavailable(capability, this.localizer);
  }

  protected override update(changed: PropertyValues): void {
    const { isAsking } = this;
    followRequest(this.viewState.state, this.tool, this.runtime.value?.controller.respondToToolApproval, isAsking);
    if (isAsking) this.followQuestion();
    else this.asked = undefined;
    this.preview.follow(this.isCard && !(isAsking && this.editor.isOpen) ? this.shown.change : undefined);
    const isOffered = isAsking && this.takesDecisions && !this.lockReason;
    this.together.offer(this.runtime.store, isOffered ? this.offer : undefined);
    super.update(changed);
  }

  private describeForm(): Form<ApprovalState> {
    const { state } = this.viewState;
    return {
      state,
      threadId: this.runtime.value?.identity.threadId,
      request: [state.value.request, this.tool.approval?.editable, this.place?.path],
      isOpen: this.isAsking && !state.value.sent,
      pick: storableTyping,
      restore: (restored, picked) => {
        // Stored edits change what Approve would send.
        this.guard.reset();
        restored.set({ ...NO_EDITS, reason: undefined, ...picked });
      },
    };
  }

  /** Makes the reader wait a moment whenever the card asks something else than it did. */
  private followQuestion(): void {
    const { request } = this.viewState.state.value;
    const { description, choices, patch } = this.tool.approval!;
    const terms = [description, choices, patch];
    if (this.asked && request === this.asked.request && deepEqual(terms, this.asked.terms)) return;
    this.asked = { request, terms };
    this.guard.reset();
    // A key that was meant for the last request must not land on this one's button.
    if (this.shadowRoot?.activeElement) this.renderRoot.querySelector<HTMLElement>('.card')?.focus();
  }

  private get offer(): Offer {
    const { lastOffer, shown, isReadable, call, edits } = this;
    if (lastOffer?.shown === shown && lastOffer.isReadable === isReadable) return lastOffer;
    this.lastOffer = { shown, isReadable, decide: (approved) => this.decide(call, { approved }, edits) };
    return this.lastOffer;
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
      ...this.unconfirmed.locate(tool),
      toolCallId: tool.toolCallId,
      approvalId: tool.approval!.id,
      approved,
      ...(reason && { reason }),
      ...(choiceId !== undefined && { choiceId }),
      ...(approved && edits && { input: edits }),
      seen: { toolName: tool.toolName, input: tool.input },
      ...shownFields(this, this.runtime.value),
    };
    void this.commands.run('ghost-approval', decision, {
      state,
      onStart: () => state.set({ sent: true }),
      onFailure: () => state.set({ sent: false }),
      isCurrent: () => state.value.request === request && state.value.respond === respond,
    });
  }

  private renderTitle() {
    const [before, after] = this.t('approvalTitle').split('{tool}');
    return html`
      <div class="title" id="title">
        ${icon(SHIELD)}
        <span>${before}<bdi class="name">${this.shown.text.name}</bdi>${after}</span>
      </div>
    `;
  }

  private renderShowMore() {
    const { isWhole } = this.shown.text;
    if (isWhole && !(this.isAsking && this.preview.isCut)) return nothing;
    const { state } = this.viewState;
    const showMore = () => state.set({ limit: (state.value.limit ?? FIRST_LIMIT) * LIMIT_GROWTH });
    return html`
      <div class="more">
        ${isWhole ? nothing : button({ label: this.t('showMore'), onClick: showMore })}
        <span id="more" class="note">${this.isAsking ? this.t('showAllToApprove') : nothing}</span>
      </div>
    `;
  }

  /** What the page's `approval` renderer adds to the card. */
  private renderCustomView() {
    const renderer = this.settings.value.renderers?.approval;
    const context = { part: this.shown.call, agent: this.place?.agent };
    const outcome = renderer && this.customViews.draw('approval', [renderer], context);
    if (outcome && 'error' in outcome) return notice({ text: this.t('unreadable', { cause: outcome.error }) });
    return outcome ? html`<slot name=${outcome.slot}></slot>` : nothing;
  }

  private renderDecision() {
    const { call, edits, guard, lockReason, isReadable } = this;
    const { state } = this.viewState;
    const approval = call.approval!;
    if (!approval.unconfirmed && !this.takesDecisions) return html`<div class="note">${this.t('toolAwaiting')}</div>`;
    const decide: Controls['decide'] = (choice) => this.decide(call, choice, edits);
    const controls = { host: this, approval, state, guard, lockReason, isReadable, decide };
    const isHeld = approval.unconfirmed?.stage === 'held';
    return html`
      ${renderCovers(this.shown.text, choicesOf(approval, this.localizer), this.localizer)}
      ${renderReasonField(controls)} ${failureNotice(state.value.failure)}
      ${isHeld ? this.unconfirmed.renderHeld() : renderButtons(controls, this.editor.renderOpenButton())}
    `;
  }

  private renderCall() {
    const { editor, edits, localizer } = this;
    const { text } = this.shown;
    if (this.isAsking && editor.isOpen) return html`${renderEditableArguments(text, editor)} ${editor.renderButtons()}`;
    const onShowAsText = () => this.viewState.state.set({ showsTexts: true });
    return html`
      ${this.preview.render()} ${renderArguments(text, { edits, localizer, onShowAsText })} ${this.renderShowMore()}
      <slot></slot>
      ${this.renderCustomView()} ${this.renderDecision()}
    `;
  }

  private renderReceipt() {
    return html`
      ${renderAsker(this.place, this.localizer)}
      <ghost-tool exportparts=${messagePartsParts} .tool=${this.tool}></ghost-tool>
      ${this.unconfirmed.renderUnknown()}
    `;
  }

  override render() {
    const { approval } = this.tool;
    const fault = faultNotice('tool', this.tool, this.localizer);
    if (fault) return fault;
    if (!this.isCard) return this.renderReceipt();
    return html`
      <div
        part="approval"
        class="card"
        role="group"
        aria-labelledby=${this.place?.agent ? 'asker title' : 'title'}
        aria-describedby=${approval?.description ? 'description' : nothing}
        tabindex="-1"
      >
        ${renderAsker(this.place, this.localizer)} ${this.renderTitle()}
        ${approval?.description ? html`<div id="description" part="description" dir="auto">${approval.description}</div>` : nothing}
        ${approval?.reason ? html`<p dir="auto">${approval.reason}</p>` : nothing} ${this.renderCall()}
      </div>
      ${this.together.render()}
    `;
  }
}
