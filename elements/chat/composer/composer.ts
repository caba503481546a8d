import { html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { sameScope } from '../../../runtime/binding.js';
import type { ChatStatus } from '../../../runtime/model/commands.js';
import type { ChatIdentity, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { FileIntake } from '../attachments/intake.js';
import { attachmentDefaults, type AttachmentSettings, type Upload } from '../attachments/settings.js';
import type { AttachmentTray } from '../attachments/tray.js';
import { button } from '../../shared/base/controls.js';
import { emit } from '../../shared/base/events.js';
import { isSubmitKey } from '../../shared/base/keys.js';
import { notice } from '../../shared/base/notice.js';
import { textBox, textBoxStyles } from '../../shared/base/text-box.js';
import { isAvailable, isSupported, reportFailure, whyUnavailable } from '../../shared/controllers/intent.js';
import { ChatRuntimeController, selectCommands } from '../../shared/controllers/runtime-controller.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import { ARROW_UP, CLOSE, STOP } from '../../shared/theme/icons.js';
import { Drafts, type Draft } from './drafts.js';
import { PLUS } from './icons.js';
import { styles } from './styles.js';

/**
 * The box that the user writes in. Each thread has its own draft, and a failed send gives its text and files back.
 *
 * @slot tools - Controls at the start of the bottom row.
 * @fires ghost-send - The user sent a message. `preventDefault()` vetoes it and keeps the draft.
 * @fires ghost-stop - The user asked to stop. `preventDefault()` vetoes the command.
 * @fires ghost-error - A command or an upload failed.
 * @csspart composer - The card.
 * @csspart input - The text area.
 * @csspart send - The Send button.
 * @csspart stop - The Stop button.
 * @csspart attach - The button that opens the file picker.
 * @csspart attachments - The list of attached files.
 * @csspart attachment - Each attached file.
 * @csspart notice - The reason for a failure.
 */
export class GhostComposer extends LazyElement<AttachmentTray> implements AttachmentSettings {
  static override styles = [...LazyElement.styles, textBoxStyles, styles];
  static formAssociated = true;

  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** Without a store: `submitted` and `streaming` turn Send into Stop. */
  @property() status: ChatStatus = 'ready';
  @property() placeholder?: string;
  /** The name of the text in a form's data. */
  @property({ reflect: true }) name?: string;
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
  /** Stores each file as it is attached. Without it, a file is ready at once. */
  @property({ attribute: false }) upload?: Upload;
  /** Where files can be dropped. The default is the composer. */
  @property({ attribute: false }) dropTarget?: HTMLElement;

  /** The scope whose run the user has asked to stop. The owner's status ends this, not the command's promise. */
  @state() private stopping?: { identity?: ChatIdentity };

  private readonly runtime = new ChatRuntimeController(this, selectCommands, { store: () => this.store });
  private readonly drafts = new Drafts();
  private readonly intake: FileIntake = new FileIntake(this, {
    target: () => (this.takesFiles ? (this.dropTarget ?? this) : undefined),
    take: (files, folders) => this.receive(this.draft, files, folders),
  });
  private readonly internals = this.attachInternals();
  /** The draft that the file picker was opened from. The thread can change while it is open. */
  private pickingFor?: Draft;

  /** The draft of the current thread. */
  @property()
  get value(): string {
    return this.draft.text;
  }

  set value(text: string) {
    if (this.hasUpdated) this.flush();
    this.draft.text = String(text ?? '');
    this.updateFormValue();
  }

  private get draft(): Draft {
    return this.drafts.current;
  }

  private get busy(): boolean {
    return isBusy(this.runtime.value?.controller.status ?? this.status);
  }

  private get canSend(): boolean {
    return this.runtime.value ? isAvailable(this.runtime.value.capabilities.send) : !this.busy && !this.needsStore;
  }

  private get takesFiles(): boolean {
    return this.runtime.value ? isSupported(this.runtime.value.capabilities.attachments) : this.attachments;
  }

  private get whyNoFiles(): string | undefined {
    if (this.runtime.value) return whyUnavailable(this.runtime.value.capabilities.attachments, this.localizer);
    return this.attachments ? undefined : this.t('unavailable');
  }

  /** Why the draft's files hold it back, or `undefined` if they do not. */
  private get whyBlocked(): string | undefined {
    const { draft } = this;
    if (draft.arrivals.length) return this.t('filesPending');
    return draft.files.length ? (this.view?.whyBlocked(draft) ?? this.whyNoFiles) : undefined;
  }

  private get isDraftReady(): boolean {
    return !!(this.draft.text.trim() || this.draft.files.length) && this.whyBlocked === undefined;
  }

  protected override async importView() {
    return (await import('../attachments/tray.js')).AttachmentTray;
  }

  /** Attaches files to the current draft, within the same limits as those that the user picks. */
  addFiles(files: ArrayLike<File>): void {
    this.receive(this.draft, Array.from(files));
  }

  private receive(draft: Draft, files: File[], folders?: File[]): void {
    const { accept, maxFiles, maxFileSize, upload, whyNoFiles } = this;
    if (whyNoFiles !== undefined) return this.showFailure(draft, whyNoFiles);
    draft.arrivals.push({ files, folders, settings: { accept, maxFiles, maxFileSize, upload } });
    void this.loadView();
    this.requestUpdate();
  }

  private updateFormValue(): void {
    const { draft, name, view } = this;
    this.internals.setFormValue(name && view ? view.formData(name, draft.text, draft) : draft.text);
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('textarea')?.focus(options);
  }

  /** @internal */
  formResetCallback(): void {
    this.clearDraft();
  }

  private clearDraft(): void {
    this.draft.arrivals = [];
    this.view?.remove(this.draft, this.draft.files);
    this.value = '';
    this.requestUpdate();
  }

  /** Sends the draft, or `text` while leaving the draft alone. Does nothing while sending is unavailable. */
  async send(text?: string): Promise<void> {
    this.flush();
    const { draft } = this;
    const runtime = this.runtime.value;
    const isDraft = text === undefined;
    const files = isDraft ? draft.files : [];
    const submission = { text: text ?? draft.text, attachments: files.map(({ attachment }) => attachment) };
    if (!this.canSend || !(isDraft ? this.isDraftReady : text.trim())) return;
    if (!emit(this, 'ghost-send', { ...submission, threadId: runtime?.identity.threadId })) return;
    if (!runtime && isDraft && !this.submitForm()) return;
    if (isDraft) this.clearDraft();
    draft.opening = this.runtime.store?.getSnapshot().messages.length ? undefined : submission.text;
    this.showFailure(draft, undefined);
    try {
      await runtime?.controller.send(submission);
    } catch (error) {
      // The draft is the one that was sent from, which may no longer be on screen, and may hold newer typing.
      draft.text = [submission.text, draft.text].filter(Boolean).join('\n\n');
      draft.files.unshift(...files);
      this.showFailure(draft, this.t('sendFailed', { cause: reportFailure(this, this.localizer, error) }));
    }
  }

  /** Returns `false` if the form around the composer is not ready to be submitted. */
  private submitForm(): boolean {
    const { form } = this.internals;
    const valid = !form || form.noValidate || form.reportValidity();
    if (valid) form?.requestSubmit();
    return valid;
  }

  private showFailure(draft: Draft, failure: string | undefined): void {
    draft.failure = failure;
    this.requestUpdate();
  }

  private async stop(): Promise<void> {
    const { draft } = this;
    const runtime = this.runtime.value;
    if (!emit(this, 'ghost-stop', { threadId: runtime?.identity.threadId })) return;
    const request = (this.stopping = { identity: runtime?.identity });
    try {
      await runtime?.controller.stop();
    } catch (error) {
      if (this.stopping === request) this.stopping = undefined;
      this.showFailure(draft, this.t('commandFailed', { cause: reportFailure(this, this.localizer, error) }));
    }
  }

  private readonly handleKeydown = (event: KeyboardEvent): void => {
    if (!isSubmitKey(event)) return;
    event.preventDefault();
    void this.send();
  };

  private handleCardClick(event: Event): void {
    if (event.target === event.currentTarget || (event.target as Element).matches('.row')) this.focus();
  }

  protected override update(changed: PropertyValues): void {
    const identity = this.runtime.value?.identity;
    if (identity) this.drafts.follow(this.runtime.store!.getSnapshot());
    if (!this.busy || !sameScope(this.stopping?.identity, identity)) this.stopping = undefined;
    for (const draft of this.drafts.all) this.view?.admit(draft);
    this.updateFormValue();
    super.update(changed);
  }

  /** One button for both commands, so that focus stays on it. */
  private renderButton() {
    const capabilities = this.runtime.value?.capabilities;
    const ready = this.canSend && this.isDraftReady;
    // The second half of a double click would land on the other command.
    const firstClick = (command: () => unknown) => (click: MouseEvent) => void (click.detail > 1 || command());
    if (this.busy && (!capabilities || isSupported(capabilities.stop)) && !ready) {
      const off = this.stopping
        ? this.t('stopping')
        : capabilities && whyUnavailable(capabilities.stop, this.localizer);
      return button({
        label: this.t('stop'),
        icon: STOP,
        look: 'primary stop',
        part: 'stop',
        off,
        onClick: firstClick(() => this.stop()),
      });
    }
    if (capabilities && !isSupported(capabilities.send)) return nothing;
    const off =
      (capabilities && whyUnavailable(capabilities.send, this.localizer)) ??
      (ready ? undefined : (this.whyBlocked ?? ''));
    return button({
      label: this.t('send'),
      icon: ARROW_UP,
      look: 'primary',
      part: 'send',
      off,
      onClick: firstClick(() => this.send()),
    });
  }

  private renderPicker() {
    if (!this.takesFiles) return nothing;
    const open = () => {
      this.pickingFor = this.draft;
      this.renderRoot.querySelector('input')!.click();
    };
    const handleChange = (event: Event) => {
      const input = event.target as HTMLInputElement;
      this.receive(this.pickingFor ?? this.draft, Array.from(input.files!));
      // Otherwise the same file could not be picked twice in a row.
      input.value = '';
    };
    return html`${button({ label: this.t('attach'), icon: PLUS, look: 'quiet attach', part: 'attach', off: this.whyNoFiles, onClick: open })}<input type="file" hidden multiple accept=${this.accept || nothing} @change=${handleChange} /><span class="unseen" role="status">${this.draft.news}</span>`;
  }

  private renderFiles(draft: Draft) {
    if (!draft.files.length && !draft.arrivals.length) return nothing;
    // If the tray never loads, this is the way to send the text without the files.
    const cancel = () => {
      draft.arrivals = [];
      this.requestUpdate();
      this.focus();
    };
    const names = draft.arrivals.flatMap(({ files }) => files.map(({ name }) => name)).join(', ');
    return this.renderView(
      (tray) => tray.render(draft),
      html`<div class="row"><bdi class="note">${names}</bdi>${button({ label: this.t('cancel'), look: 'quiet', onClick: cancel })}</div>`,
    );
  }

  override render() {
    const { draft } = this;
    const dismiss = () => {
      this.showFailure(draft, undefined);
      this.focus();
    };
    const failure =
      draft.failure &&
      notice({
        text: draft.failure,
        alert: true,
        actions: button({ label: this.t('dismiss'), icon: CLOSE, look: 'quiet', onClick: dismiss }),
      });
    const input = textBox({
      label: this.t('message'),
      placeholder: this.placeholder ?? this.t('placeholder'),
      value: draft.text,
      onInput: (text) => (this.value = text),
      onKeydown: this.handleKeydown,
    });
    const send = this.runtime.value?.capabilities.send;
    const note = this.stopping ? this.t('stopping') : this.canSend ? this.whyBlocked : send?.reason;
    const drop = this.intake.dragging
      ? html`<div class="drop">${this.whyNoFiles ?? this.t('dropFiles')}</div>`
      : nothing;
    return html`${failure}${this.view?.renderNotices(draft)}<div part="composer" class="card" @click=${this.handleCardClick} @paste=${this.intake.handlePaste}>${this.renderFiles(draft)}${input}<div class="row">${this.renderPicker()}<slot name="tools"></slot><span class="note" role="status"><bdi>${note}</bdi></span>${this.renderButton()}</div>${drop}</div>`;
  }
}
