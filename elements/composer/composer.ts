import { html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { isBusy } from '../../runtime/adapter/capabilities.js';
import { sameScope } from '../../runtime/binding.js';
import type { ChatStatus } from '../../runtime/model/commands.js';
import type { ChatIdentity, ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import { button } from '../base/controls.js';
import { emit } from '../base/events.js';
import { GhostElement } from '../base/ghost-element.js';
import { isSubmitKey } from '../base/keys.js';
import { MemoryBank } from '../base/memory.js';
import { notice, noticeStyles } from '../base/notice.js';
import { textBox, textBoxStyles } from '../base/text-box.js';
import { isAvailable, isSupported, reportFailure, whyUnavailable } from '../controllers/intent.js';
import { ChatRuntimeController, selectCommands } from '../controllers/runtime-controller.js';
import { baseStyles, buttonStyles } from '../theme/base.js';
import { ARROW_UP, CLOSE, STOP } from '../theme/icons.js';
import { styles } from './styles.js';

interface Draft {
  text: string;
  failure?: string;
}

/**
 * The box that the user writes in. Each thread has its own draft, and a failed send gives its text back.
 *
 * @slot tools - Controls at the start of the bottom row.
 * @fires ghost-send - The user sent a message. `preventDefault()` vetoes it and keeps the draft.
 * @fires ghost-stop - The user asked to stop. `preventDefault()` vetoes the command.
 * @fires ghost-error - A command failed.
 * @csspart composer - The card.
 * @csspart input - The text area.
 * @csspart send - The Send button.
 * @csspart stop - The Stop button.
 * @csspart notice - The reason for a failure.
 */
export class GhostComposer extends GhostElement {
  static override styles = [baseStyles, buttonStyles, noticeStyles, textBoxStyles, styles];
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

  /** The scope whose run the user has asked to stop. The owner's status ends this, not the command's promise. */
  @state() private stopping?: { identity?: ChatIdentity };

  private readonly runtime = new ChatRuntimeController(this, selectCommands, { store: () => this.store });
  private readonly drafts = new MemoryBank<Draft>(() => ({ text: '' }));
  private readonly internals = this.attachInternals();
  /** The draft on screen. What is typed before a store arrives goes to its first thread. */
  private draft: Draft = { text: '' };

  /** The draft of the current thread. */
  @property()
  get value(): string {
    return this.draft.text;
  }

  set value(text: string) {
    this.draft.text = text ?? '';
    this.internals.setFormValue(this.draft.text);
  }

  private get busy(): boolean {
    return isBusy(this.runtime.value?.controller.status ?? this.status);
  }

  private get canSend(): boolean {
    return this.runtime.value ? isAvailable(this.runtime.value.capabilities.send) : !this.busy && !this.needsStore;
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('textarea')?.focus(options);
  }

  /** @internal */
  formResetCallback(): void {
    this.value = '';
  }

  /** Sends the draft, or `text` while leaving the draft alone. Does nothing while sending is unavailable. */
  async send(text?: string): Promise<void> {
    const { draft } = this;
    const runtime = this.runtime.value;
    const submission = { text: text ?? draft.text, attachments: [] };
    if (!this.canSend || !submission.text.trim()) return;
    if (!emit(this, 'ghost-send', { ...submission, threadId: runtime?.identity.threadId })) return;
    if (!runtime && text === undefined && !this.submitForm()) return;
    if (text === undefined) this.value = '';
    this.showFailure(draft, undefined);
    try {
      await runtime?.controller.send(submission);
    } catch (error) {
      // The draft is the one that was sent from, which may no longer be on screen, and may hold newer typing.
      draft.text = [submission.text, draft.text].filter(Boolean).join('\n\n');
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

  private async stop(click: MouseEvent): Promise<void> {
    const { draft } = this;
    const runtime = this.runtime.value;
    // The second half of a double click on Send lands here.
    if (click.detail > 1 || !emit(this, 'ghost-stop', { threadId: runtime?.identity.threadId })) return;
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
    if (identity) {
      if (!this.drafts.size) this.drafts.set(identity.threadId, this.draft);
      this.draft = this.drafts.for(identity.threadId);
    }
    if (!this.busy || !sameScope(this.stopping?.identity, identity)) this.stopping = undefined;
    this.internals.setFormValue(this.draft.text);
    super.update(changed);
  }

  /** One button for both commands, so that focus stays on it. */
  private renderButton() {
    const capabilities = this.runtime.value?.capabilities;
    const hasText = !!this.draft.text.trim();
    if (this.busy && (!capabilities || isSupported(capabilities.stop)) && !(this.canSend && hasText)) {
      const off = this.stopping
        ? this.t('stopping')
        : capabilities && whyUnavailable(capabilities.stop, this.localizer);
      return button({
        label: this.t('stop'),
        icon: STOP,
        look: 'primary stop',
        part: 'stop',
        off,
        onClick: (click) => void this.stop(click),
      });
    }
    if (capabilities && !isSupported(capabilities.send)) return nothing;
    const off =
      (capabilities && whyUnavailable(capabilities.send, this.localizer)) ?? (hasText && this.canSend ? undefined : '');
    return button({
      label: this.t('send'),
      icon: ARROW_UP,
      look: 'primary',
      part: 'send',
      off,
      onClick: () => void this.send(),
    });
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
    const note = this.stopping ? this.t('stopping') : this.canSend ? undefined : send?.reason;
    return html`${failure}<div part="composer" class="card" @click=${this.handleCardClick}>${input}<div class="row"><slot name="tools"></slot><span class="note" role="status">${note}</span>${this.renderButton()}</div></div>`;
  }
}
