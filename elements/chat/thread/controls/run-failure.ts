import { nothing } from 'lit';
import { DISCONNECTED } from '../../../../runtime/adapter/failure.js';
import type { ChatRuntimeSnapshot, GuardedChatController } from '../../../../runtime/model/snapshot.js';
import { latestMessage, partsOf } from '../../../../runtime/transcript.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { isSupported, whyUnavailable } from '../../../shared/controllers/capabilities.js';
import type { CommandController, CommandState } from '../../../shared/controllers/commands.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import type { Failure } from '../../../shared/failures/failure.js';
import { button } from '../../../shared/templates/button.js';
import { explainedNotice, notice } from '../../../shared/templates/notice.js';
import { OFFLINE } from '../../../shared/theme/icons.js';
import { shownFields } from '../../composer/find-composer.js';
import { renderConfirmation } from '../../message/controls/confirmation.js';
import { isRetryable, risksOf } from '../../message/controls/risks.js';

export interface RunFailureState extends CommandState {
  /** The controller under which Retry or Reconnect failed. `failure` shows for as long as the owner's state stays that one. */
  failedUnder: GuardedChatController;
  /** The controller under which the reader was asked to confirm Retry. The question goes when the owner's state changes. */
  confirmingUnder: GuardedChatController;
}

/** The cause of a failed run, unless the title or the reply itself says all that there is to it. */
function causeToShow({ controller: { error }, messages }: ChatRuntimeSnapshot): Failure | undefined {
  const isInReply = partsOf(messages.at(-1)).some((part) => part?.type === 'error' && part.message === error?.message);
  return !error?.message || isInReply || error.message === DISCONNECTED.message ? undefined : { error };
}

/** The notice after the last message of a run that ended badly, with the ways on: Reconnect and Retry. */
export class RunFailure {
  constructor(
    private readonly host: GhostElement,
    private readonly commands: CommandController,
    private readonly drawnState: () => ViewState<RunFailureState>,
  ) {}

  private commandOptions({ controller }: ChatRuntimeSnapshot) {
    const state = this.drawnState();
    return { state, onStart: () => state.set({ failedUnder: controller, confirmingUnder: undefined }) };
  }

  private retry(snapshot: ChatRuntimeSnapshot): void {
    const messageId = latestMessage(snapshot.messages)?.id;
    void this.commands.run(
      'ghost-retry',
      { messageId, ...shownFields(this.host, snapshot) },
      this.commandOptions(snapshot),
    );
  }

  /** Opens the question before Retry, or closes it for `undefined`, and takes focus along. */
  private async setConfirmation(snapshot: ChatRuntimeSnapshot | undefined): Promise<void> {
    this.drawnState().set({ confirmingUnder: snapshot?.controller });
    await this.host.updateComplete;
    this.host.renderRoot.querySelector<HTMLElement>(snapshot ? '.confirm button' : '.retry')?.focus();
  }

  private renderReconnect(snapshot: ChatRuntimeSnapshot) {
    if (!snapshot.controller.reconnect) return nothing;
    return button({
      label: this.host.localizer.text('reconnect'),
      onClick: () => void this.commands.run('ghost-reconnect', {}, this.commandOptions(snapshot)),
    });
  }

  private renderRetry(snapshot: ChatRuntimeSnapshot, needsConfirmation: boolean) {
    const { messages, capabilities } = snapshot;
    const { localizer } = this.host;
    const latest = latestMessage(messages);
    if (!isSupported(capabilities.retry) || !latest || !isRetryable(latest, messages)) return nothing;
    return button({
      label: localizer.text('retry'),
      classes: 'retry',
      disabledReason: whyUnavailable(capabilities.retry, localizer),
      onClick: () => (needsConfirmation ? void this.setConfirmation(snapshot) : this.retry(snapshot)),
    });
  }

  private renderNotice(snapshot: ChatRuntimeSnapshot, actions: unknown) {
    const { controller } = snapshot;
    const { failure, failedUnder } = this.drawnState().value;
    const cause = failedUnder === controller && typeof failure === 'object' ? failure : causeToShow(snapshot);
    const disconnected = controller.error?.code === DISCONNECTED.code;
    const title = this.host.localizer.text(disconnected ? 'disconnected' : 'failed');
    const options = { title, icon: disconnected ? OFFLINE : undefined, actions };
    return cause ? explainedNotice(this.host, cause, options) : notice({ ...options, text: '', alert: true });
  }

  render(snapshot: ChatRuntimeSnapshot): unknown {
    const { localizer } = this.host;
    const risks = risksOf('retry', latestMessage(snapshot.messages)?.id, snapshot);
    const actions = [this.renderReconnect(snapshot), this.renderRetry(snapshot, risks.length > 0)];
    const isAsking = risks.length > 0 && this.drawnState().value.confirmingUnder === snapshot.controller;
    const confirmation = () =>
      renderConfirmation({
        command: 'retry',
        risks,
        disabledReason: whyUnavailable(snapshot.capabilities.retry, localizer),
        localizer,
        onCancel: () => void this.setConfirmation(undefined),
        onConfirm: () => this.retry(snapshot),
      });
    return [this.renderNotice(snapshot, actions), isAsking ? confirmation() : nothing];
  }
}
