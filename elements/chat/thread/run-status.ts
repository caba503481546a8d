import { html, nothing, type ReactiveElement } from 'lit';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { DISCONNECTED } from '../../../runtime/adapter/failure.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot, GuardedChatController } from '../../../runtime/model/snapshot.js';
import { latestMessage, partsOf } from '../../../runtime/transcript.js';
import { button } from '../../shared/base/controls.js';
import { emit } from '../../shared/base/events.js';
import { notice } from '../../shared/base/notice.js';
import { isSupported, reportFailure, whyUnavailable } from '../../shared/controllers/intent.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { OFFLINE } from '../../shared/theme/icons.js';

/** Whether the end of a reply already shows the reader that something is happening. */
function showsProgress(reply: ChatMessage): boolean {
  const part = partsOf(reply).findLast((part) => (part?.type === 'text' ? part.text : part?.type !== 'unknown'));
  return (
    !!part &&
    !(part.type === 'tool' && (part.state === 'output' || part.state === 'error' || part.state === 'cancelled'))
  );
}

/** The title says all that there is to a lost connection, and a reply may already show its own error. */
function causeToShow(error: ChatFailure | undefined, last: ChatMessage | undefined): string {
  const cause = error?.message ?? '';
  const isShown = partsOf(last).some((part) => part?.type === 'error' && part.message === cause);
  return isShown || cause === DISCONNECTED.message ? '' : cause;
}

/** The line after the last message: a run that has nothing to show yet, or one that ended badly and the way on. */
export class RunStatus {
  /** Why the last attempt to go on failed, for as long as the owner's state stays the same. */
  private refusal?: { controller: GuardedChatController; cause: string };

  constructor(
    private readonly host: ReactiveElement,
    private readonly localizer: Localizer,
  ) {}

  render(snapshot: ChatRuntimeSnapshot | undefined) {
    if (snapshot?.controller.status === 'error') return this.renderFailure(snapshot);
    if (!snapshot || !(isBusy(snapshot.controller.status) || snapshot.controller.loading)) return nothing;
    const last = snapshot.messages.at(-1);
    if (last?.actor === 'assistant' && showsProgress(last)) return nothing;
    return html`<div part="working" class="working" role="img" aria-label=${this.localizer.text('working')}></div>`;
  }

  private renderFailure({ identity: { threadId }, messages, controller, capabilities }: ChatRuntimeSnapshot) {
    const { host, localizer } = this;
    const attempt = (command: Promise<void>) =>
      command.catch((error) => {
        this.refusal = { controller, cause: reportFailure(host, localizer, error) };
        host.requestUpdate();
      });
    const { error, reconnect } = controller;
    const request = { messageId: latestMessage(messages)?.id };
    const rejoin =
      reconnect &&
      button({
        label: localizer.text('reconnect'),
        onClick: () => void (emit(host, 'ghost-reconnect', { threadId }) && attempt(reconnect())),
      });
    const retry =
      isSupported(capabilities.retry) && request.messageId !== undefined
        ? button({
            label: localizer.text('retry'),
            off: whyUnavailable(capabilities.retry, localizer),
            onClick: () =>
              void (emit(host, 'ghost-retry', { ...request, threadId }) && attempt(controller.retry(request))),
          })
        : nothing;
    const disconnected = error?.code === 'disconnected';
    const text = this.refusal?.controller === controller ? this.refusal.cause : causeToShow(error, messages.at(-1));
    const title = localizer.text(disconnected ? 'disconnected' : 'failed');
    return notice({ title, text, icon: disconnected ? OFFLINE : undefined, alert: true, actions: [rejoin, retry] });
  }
}
