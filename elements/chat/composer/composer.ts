import { html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { sameScope } from '../../../runtime/binding.js';
import type { ChatStatus, ComposerSubmission } from '../../../runtime/model/commands.js';
import type { ChatIdentity, ChatRuntimeStore, GuardedChatController } from '../../../runtime/model/snapshot.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { isSubmitKey } from '../../shared/base/keys.js';
import { CommandController } from '../../shared/controllers/commands.js';
import { ChatRuntimeController, selectCommands } from '../../shared/controllers/runtime-controller.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import { button } from '../../shared/templates/button.js';
import { failureNotice } from '../../shared/templates/notice.js';
import { insertAtCaret, textBox, textBoxStyles } from '../../shared/templates/text-box.js';
import { CLOSE } from '../../shared/theme/icons.js';
import type { WritingAids } from '../aids/aids.js';
import type { Transcribe } from '../aids/context.js';
import { AttachmentsController } from '../attachments/controller.js';
import { attachmentDefaults, type AttachmentSettings, type Upload } from '../attachments/settings.js';
import type { Trigger } from '../mentions/triggers.js';
import type { ComposerQueue } from '../queue/composer-queue.js';
import type { WhileRunning } from '../queue/message.js';
import { renderButtons } from './buttons.js';
import { DraftKeeper } from './draft-keeper.js';
import { Drafts, type Draft } from './drafts.js';
import { readFields } from './fields.js';
import { loadAids } from './lazy-aids.js';
import { Sender } from './sender.js';
import { styles } from './styles.js';

const lazyQueue = lazy(() => import('../queue/composer-queue.js'), 'ComposerQueue');

/**
 * The box that the user writes in. Each thread has its own draft, and a failed send gives its text and files back.
 *
 * @slot tools - Controls at the start of the bottom row. Those with a `name` are sent as `fields`.
 * @fires ghost-send - The user sent a message. `preventDefault()` vetoes it and keeps the draft.
 * @fires ghost-stop - The user asked to stop. `preventDefault()` vetoes the command.
 * @fires ghost-command - The user picked an item of `/`. `preventDefault()` vetoes writing its `text`.
 * @fires ghost-error - A command or an upload failed.
 * @csspart composer - The card.
 * @csspart input - The text area.
 * @csspart send - The Send button.
 * @csspart stop - The Stop button.
 * @csspart enqueue - The button beside Stop that queues the draft.
 * @csspart queue - The box of queued messages.
 * @csspart queued - Each queued message.
 * @csspart attach - The button that opens the file picker.
 * @csspart attachments - The list of attached files.
 * @csspart attachment - Each attached file.
 * @csspart menu - The menu of a trigger.
 * @csspart option - Each item in that menu.
 * @csspart mention - The mark over each mention in the text.
 * @csspart quote - The button that offers to ask about a selected passage.
 * @csspart dictate - The microphone button.
 * @csspart notice - The reason for a failure.
 */
export class GhostComposer extends GhostElement implements AttachmentSettings {
  static override styles = [commonStyles, textBoxStyles, styles];
  static formAssociated = true;

  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** Without a store: `submitted` and `streaming` turn Send into Stop. */
  @property() status: ChatStatus = 'ready';
  @property() placeholder?: string;
  /** With a store: `queue` holds a message that is sent during a run until that ends, and `off` ignores Enter. */
  @property({ attribute: 'while-running' }) whileRunning: WhileRunning = 'queue';
  /** The name of the text in a form's data. */
  @property({ reflect: true }) name?: string;
  /** `off` keeps the draft from coming back after a reload. It also works on an element around the composer. */
  @property({ reflect: true }) autocomplete?: string;
  /** Holds the draft until there is a store, instead of sending it as a plain event. */
  @property({ type: Boolean, attribute: 'needs-store' }) needsStore = false;
  /** Without a store: takes files. With one, its `attachments` capability decides. */
  @property({ type: Boolean }) attachments = false;
  /** The media types and extensions to take, as on a file input. Empty takes any. */
  @property() accept = attachmentDefaults.accept;
  /** The most files in one message. */
  @property({ type: Number, attribute: 'max-files' }) maxFiles = attachmentDefaults.maxFiles;
  /** The size of the largest file, in bytes. */
  @property({ type: Number, attribute: 'max-file-size' }) maxFileSize = attachmentDefaults.maxFileSize;
  /** Stores each file as it is attached: an address to post it to, or a function. Without it, a file is ready at once. */
  @property() upload?: Upload | string;
  /** Characters that open a menu, such as `@` for mentions and `/` for commands. As an attribute, a JSON array. */
  @property({ type: Array }) triggers?: readonly Trigger[];
  /** Offers dictation by the browser's recognizer, which may send the sound to the browser's maker. */
  @property({ type: Boolean }) dictation = false;
  /** Offers dictation by this function instead, which turns a recording into text. */
  @property({ attribute: false }) transcribe?: Transcribe;
  /** Where files can be dropped. The default is the composer. */
  @property({ attribute: false }) dropTarget?: HTMLElement;

  /** The scope whose run the user has asked to stop. The owner's status ends this, not the command's promise. */
  @state() private stopping?: { identity?: ChatIdentity };

  private readonly runtime = new ChatRuntimeController(this, selectCommands, { store: () => this.store });
  private readonly commands = new CommandController(this, () => this.runtime.value);
  private readonly drafts = new Drafts(() => this.requestUpdate());
  private readonly files: AttachmentsController = new AttachmentsController(this, {
    draft: () => this.draft,
    capability: () => this.runtime.value?.capabilities.attachments,
  });
  private aids?: WritingAids;
  private readonly internals = this.attachInternals();
  private readonly sender: Sender = new Sender(
    this,
    this.runtime,
    this.commands,
    this.drafts,
    this.files,
    this.internals,
  );
  private readonly queueCode = new LazyController(this, lazyQueue, ({ queueStyles }) => queueStyles);
  private queue?: ComposerQueue;

  constructor() {
    super();
    new DraftKeeper(this, this.drafts, this.files);
  }

  /** The draft of the current thread. */
  @property()
  get value(): string {
    return this.draft.text;
  }

  set value(text: string) {
    if (this.hasUpdated) this.catchUp();
    this.draft.text = String(text ?? '');
    this.updateFormValue();
  }

  /** The values of the named controls in the `tools` slot, if there are any. */
  get fields(): ComposerSubmission['fields'] {
    return readFields(this.renderRoot?.querySelector('slot'));
  }

  /** @internal The commands of the thread on screen. */
  get controller(): GuardedChatController | undefined {
    return this.runtime.value?.controller;
  }

  private get draft(): Draft {
    return this.drafts.current;
  }

  private get input(): HTMLTextAreaElement {
    return this.renderRoot.querySelector('.card textarea')!;
  }

  /** Attaches files to the current draft, within the same limits as those that the user picks. */
  addFiles(files: ArrayLike<File>): void {
    this.files.receive(this.draft, Array.from(files));
  }

  /** Writes at the caret or over the selection, as typing would, and focuses the text. */
  insertText(text: string): void {
    this.catchUp();
    if (this.hasUpdated) insertAtCaret(this.input, String(text ?? ''));
    else this.value += text ?? '';
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('.card textarea')?.focus(options);
  }

  /** @internal */
  formResetCallback(): void {
    this.sender.clearDraft();
  }

  /** Sends the draft, or `text` while leaving the draft alone. During a run it is queued. Otherwise nothing happens while sending is unavailable. */
  async send(text?: string): Promise<void> {
    this.catchUp();
    const { canSend, mustQueue, isDraftReady } = this.sender;
    if ((canSend || mustQueue) && (text === undefined ? isDraftReady : text.trim()))
      await this.sender.submit(text, text === undefined, mustQueue);
  }

  /** @internal Sends `text` with the draft's files. While that cannot be done, the text waits in the box. */
  async sendSuggestion(text: string): Promise<void> {
    this.catchUp();
    if (this.sender.canSend && this.files.whyBlocked === undefined) await this.sender.submit(text, true);
    else if (!this.draft.text.includes(text)) this.draft.giveBack(text);
  }

  private stop(): void {
    const stopping = { identity: this.runtime.value?.identity };
    void this.commands.run(
      'ghost-stop',
      {},
      {
        state: this.draft,
        onStart: () => void (this.stopping = stopping),
        onFailure: () => this.stopping === stopping && (this.stopping = undefined),
      },
    );
  }

  /** Applies a store or a thread that a script has just changed, so that its next call goes to the right draft. */
  private catchUp(): void {
    if (this.isConnected) this.performUpdate();
  }

  private updateFormValue(): void {
    const { draft, name } = this;
    this.internals.setFormValue((name && this.files.tray?.formData(name, draft)) || draft.text);
  }

  private readonly handleKeydown = (event: KeyboardEvent): void => {
    if (this.aids?.handleKeydown(event) || !isSubmitKey(event)) return;
    event.preventDefault();
    void this.send();
  };

  private handleCardClick(event: Event): void {
    if (event.target === event.currentTarget || (event.target as Element).matches('.row')) this.focus();
  }

  protected override update(changed: PropertyValues): void {
    const identity = this.runtime.value?.identity;
    if (identity?.threadId) this.drafts.follow(identity.threadId);
    if (!this.sender.isBusy || !sameScope(this.stopping?.identity, identity)) this.stopping = undefined;
    this.files.admit(this.drafts.all);
    this.updateFormValue();
    super.update(changed);
  }

  protected override firstUpdated(): void {
    const { input, files } = this;
    const context = { host: this, input, files, draft: () => this.draft, store: () => this.runtime.store };
    loadAids(context, (aids) => (this.aids = aids));
  }

  private renderFailure() {
    const { draft } = this;
    const dismiss = () => {
      draft.set({ failure: undefined });
      this.focus();
    };
    return failureNotice(
      draft.failure,
      button({ label: this.t('dismiss'), icon: CLOSE, classes: 'quiet', onClick: dismiss }),
    );
  }

  private renderQueue() {
    const { sender } = this;
    if (!this.queue && !this.draft.queued.length && !(sender.mustQueue && sender.isDraftReady)) return nothing;
    return this.queueCode.render(({ ComposerQueue }) =>
      (this.queue ??= new ComposerQueue(this, this.drafts, () => this.runtime.store)).renderList(),
    );
  }

  private renderNote() {
    const whyNotSend = this.sender.canSend ? this.files.whyBlocked : this.runtime.value?.capabilities.send.reason;
    return html`<span class="note" role="status"><bdi>${this.stopping ? this.t('stopping') : whyNotSend}</bdi></span>`;
  }

  private renderButtons() {
    const { isBusy, canSend, mustQueue, isDraftReady } = this.sender;
    return renderButtons({
      localizer: this.localizer,
      capabilities: this.runtime.value?.capabilities,
      isBusy,
      isStopping: !!this.stopping,
      isReady: (canSend || mustQueue) && isDraftReady,
      mustQueue,
      whyBlocked: this.files.whyBlocked,
      queueButton: this.queue?.renderButton(),
      onSend: () => this.send(),
      onStop: () => this.stop(),
    });
  }

  override render() {
    const { files } = this;
    const input = textBox({
      label: this.t('message'),
      placeholder: this.placeholder ?? this.t('placeholder'),
      value: this.draft.text,
      onInput: (text) => (this.value = text),
      onKeydown: this.handleKeydown,
    });
    return html`
      ${this.renderFailure()} ${files.tray?.renderNotices(this.draft)} ${this.aids?.render()} ${this.renderQueue()}
      <div part="composer" class="card" @click=${this.handleCardClick} @paste=${files.intake.handlePaste}>
        ${files.renderList()} ${input}
        <div class="row">
          ${files.renderPicker()}
          <slot name="tools"></slot>
          ${this.renderNote()} ${this.aids?.renderControls()} ${this.renderButtons()}
        </div>
        ${files.renderDropHint()}
      </div>
    `;
  }
}
