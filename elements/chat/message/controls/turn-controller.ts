import { nothing, type ReactiveController } from 'lit';
import type { ChatCapabilities } from '../../../../runtime/model/capabilities.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../../runtime/model/snapshot.js';
import type { RatingController } from '../../../controls/feedback/rating.js';
import type { JoinedMessage } from '../../../parts/run/joined.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { isAvailable, isSupported, whyUnavailable } from '../../../shared/controllers/capabilities.js';
import type { CommandController } from '../../../shared/controllers/commands.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import { StoredForm } from '../../../shared/stored/stored-form.js';
import { LazyController } from '../../../shared/lazy/lazy-controller.js';
import { lazy } from '../../../shared/lazy/lazy.js';
import { button } from '../../../shared/templates/button.js';
import { EDIT, RETRY } from '../../../shared/theme/icons.js';
import { shownFields } from '../../composer/find-composer.js';
import type { Edit, MessageState } from '../state.js';
import { readableText } from '../text.js';
import { renderConfirmation } from './confirmation.js';
import { EditKeeper } from './edit-keeper.js';
import { renderEditor } from './editor.js';
import { isRetryable, risksOf, type TurnCommand } from './risks.js';
import { editorForm } from './stored.js';
import { renderVersions } from './versions.js';

const lazyRating = lazy(() => import('../../../controls/feedback/rating.js'), 'RatingController');

type ThreadElement = GhostElement & { readonly messages?: unknown };

/** What a message was last drawn with. */
export interface DrawnMessage {
  readonly message: ChatMessage;
  readonly state: ViewState<MessageState>;
  readonly offered: Partial<ChatCapabilities>;
  readonly snapshot?: ChatRuntimeSnapshot;
  readonly isLatest: boolean;
  readonly takesFeedback?: boolean;
  /** The thread's notice of a failed run stands right below this message, and has the Retry button. */
  readonly isAboveFailure: boolean;
}

/** A run that is drawn as one message is retried and rated by its last, which has the answer. */
function replyIdOf({ id, lastId }: JoinedMessage): string {
  return lastId ?? id;
}

/** The commands with which a message changes the thread: retry, edit and a step to another version. */
export class TurnController implements ReactiveController {
  /** Edit or Retry had focus when the current update began. */
  private hadFocus = false;
  private ratingCode?: LazyController<NonNullable<typeof lazyRating.value>>;
  private rating?: RatingController;
  /** Older history can put a question before a welcome, and a thread with no store tells its rows nothing of that. */
  private readonly historyWatcher = { hostUpdated: () => this.host.requestUpdate() };

  constructor(
    private readonly host: GhostElement,
    private readonly commands: CommandController,
    private readonly drawn: () => DrawnMessage,
  ) {
    host.addController(this);
    new EditKeeper(host, drawn);
    if (drawn().message.actor === 'user') new StoredForm(host, () => editorForm(drawn()));
  }

  hostUpdate(): void {
    this.hadFocus = !!this.host.shadowRoot?.activeElement?.matches('[part="action"]');
  }

  hostUpdated(): void {
    const { host, ownMessages } = this;
    const { message, state } = this.drawn();
    // A retry that goes on in this same message takes its buttons away, and the transcript around it is the nearest tab stop.
    if (this.hadFocus && !host.shadowRoot!.activeElement && !state.value.edit)
      host.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
    if (host.isConnected && ownMessages && !isRetryable(message, ownMessages))
      this.thread!.addController(this.historyWatcher);
    else this.hostDisconnected();
  }

  hostDisconnected(): void {
    this.thread?.removeController(this.historyWatcher);
  }

  /** The thread that drew this message, if one did. */
  private get thread(): ThreadElement | undefined {
    const { drawnBy } = this.host;
    return drawnBy?.localName === 'ghost-thread' ? (drawnBy as ThreadElement) : undefined;
  }

  /** The messages that the page gave that thread in place of a store's. */
  private get ownMessages(): readonly ChatMessage[] | undefined {
    const messages = this.thread?.messages;
    return Array.isArray(messages) ? (messages as readonly ChatMessage[]) : undefined;
  }

  /** Opens the editor, or closes it for `undefined`. */
  private setEditor(edit: Edit | undefined): void {
    this.drawn().state.set({ edit, confirming: undefined, failure: undefined });
    void this.moveFocus();
  }

  /** Gives the command, or first asks the reader if it cannot be undone. */
  private request(command: TurnCommand): void {
    const { message, state, snapshot } = this.drawn();
    if (!risksOf(command, replyIdOf(message), snapshot).length) return this.run(command);
    state.set({ confirming: command, failure: undefined });
    void this.moveFocus();
  }

  private run(command: TurnCommand): void {
    const { message, state, snapshot } = this.drawn();
    const { edit, confirming } = state.value;
    const shown = shownFields(this.host, snapshot);
    if (confirming) this.closeConfirmation();
    if (command === 'retry')
      return void this.commands.run('ghost-retry', { messageId: replyIdOf(message), ...shown }, { state });
    const reopen = () => {
      state.set({ edit: state.value.edit ?? edit });
      if (this.host.matches(':focus-within')) void this.moveFocus();
    };
    const options = { state, onStart: () => this.setEditor(undefined), onFailure: reopen };
    void this.commands.run('ghost-edit', { messageId: message.id, ...shown, ...edit! }, options);
  }

  private closeConfirmation(): void {
    this.drawn().state.set({ confirming: undefined });
    void this.moveFocus();
  }

  /** Focuses what the next update shows: the confirmation, else the editor, else the button that leads to them. */
  private async moveFocus(): Promise<void> {
    await this.host.updateComplete;
    const find = (selector: string) => this.host.renderRoot.querySelector<HTMLElement>(selector);
    const question = find('.confirm button');
    const target = question ?? find('textarea') ?? find('[part="action"]');
    target?.focus({ preventScroll: !question });
    if (target instanceof HTMLTextAreaElement) target.selectionStart = target.value.length;
    // A thread that follows its end scrolls in the next frame, which can push the top of a new box out of view.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    (find('.confirm:focus-within') ?? find('.editor:focus-within'))?.scrollIntoView({ block: 'nearest' });
  }

  /** A reply's rating, once its code is here. A welcome or a human agent's message has none. */
  private useRating(): RatingController | undefined {
    const { message, takesFeedback } = this.drawn();
    if (!takesFeedback || message.actor !== 'assistant' || message.external) return undefined;
    const code = (this.ratingCode ??= new LazyController(this.host, lazyRating)).use();
    const rated = () => {
      const { message, snapshot, state } = this.drawn();
      return { messageId: message && replyIdOf(message), threadId: snapshot?.identity.threadId, state };
    };
    return (this.rating ??= code && new code.RatingController(this.host, rated));
  }

  /** The message's buttons, beside Copy. */
  renderButtons(): unknown {
    return [this.renderEditButton(), this.renderRetryButton(), this.useRating()?.renderButtons()];
  }

  /** What those buttons open under the message. */
  renderBelow(): unknown {
    return [this.renderConfirmation('retry'), this.useRating()?.renderComment()];
  }

  private renderEditButton(): unknown {
    const { message, offered } = this.drawn();
    const { localizer } = this.host;
    if (message.actor !== 'user' || !isSupported(offered.edit)) return nothing;
    return button({
      label: localizer.text('edit'),
      icon: EDIT,
      classes: 'quiet',
      part: 'action',
      disabledReason: whyUnavailable(offered.edit, localizer),
      onClick: () => this.setEditor({ text: readableText(this.drawn().message) }),
    });
  }

  private renderRetryButton(): unknown {
    const { message, offered, snapshot, isLatest, isAboveFailure } = this.drawn();
    const { retry } = offered;
    const { localizer } = this.host;
    const canRetry =
      message.actor === 'assistant' &&
      isSupported(retry) &&
      (isLatest || retry.target === 'message') &&
      isRetryable(message, this.ownMessages ?? snapshot?.messages);
    if (!canRetry || isAboveFailure) return nothing;
    return button({
      label: localizer.text('retry'),
      icon: RETRY,
      classes: 'quiet',
      part: 'action',
      disabledReason: whyUnavailable(retry, localizer),
      onClick: () => this.request('retry'),
    });
  }

  /** The question before `command`, if the reader is being asked it and it still applies. */
  private renderConfirmation(command: TurnCommand): unknown {
    const { message, state, offered, snapshot } = this.drawn();
    const risks = state.value.confirming === command ? risksOf(command, replyIdOf(message), snapshot) : [];
    if (!risks.length) return undefined;
    const { localizer } = this.host;
    return renderConfirmation({
      command,
      risks,
      disabledReason: whyUnavailable(offered[command], localizer),
      localizer,
      onCancel: () => this.closeConfirmation(),
      onConfirm: () => this.run(command),
    });
  }

  /** The editor, if it is open. */
  renderEditor(): unknown {
    const { message, state, offered } = this.drawn();
    const { edit } = state.value;
    const { localizer } = this.host;
    if (!edit) return undefined;
    return renderEditor({
      message,
      edit,
      disabledReason: whyUnavailable(offered.edit, localizer),
      confirmation: this.renderConfirmation('edit'),
      localizer,
      onChange: (edit) => state.set({ edit, confirming: undefined }),
      onCancel: () => this.setEditor(undefined),
      onSave: () => this.request('edit'),
    });
  }

  renderVersions(): unknown {
    const { message, state, offered } = this.drawn();
    const { id: messageId, versions } = message;
    if (!versions || !isSupported(offered.versions)) return nothing;
    const select = (index: number) => void this.commands.run('ghost-version', { messageId, index }, { state });
    return renderVersions(versions, !isAvailable(offered.versions), select);
  }
}
