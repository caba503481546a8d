import { html, nothing } from 'lit';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { DISCONNECTED } from '../../../runtime/adapter/failure.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { latestMessage, partsOf } from '../../../runtime/transcript.js';
import { isSupported, whyUnavailable } from '../../shared/controllers/capabilities.js';
import type { CommandController } from '../../shared/controllers/commands.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { button } from '../../shared/templates/button.js';
import { notice } from '../../shared/templates/notice.js';
import { OFFLINE } from '../../shared/theme/icons.js';
import type { ThreadState } from './state.js';

export interface RunStatusOptions {
  readonly commands: CommandController;
  readonly state: ViewState<ThreadState>;
  readonly localizer: Localizer;
}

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

function renderWaysOn({ messages, controller, capabilities }: ChatRuntimeSnapshot, options: RunStatusOptions) {
  const { commands, state, localizer } = options;
  const commandOptions = { state, onStart: () => state.set({ failedUnder: controller }) };
  const messageId = latestMessage(messages)?.id;
  const reconnect = button({
    label: localizer.text('reconnect'),
    onClick: () => void commands.run('ghost-reconnect', {}, commandOptions),
  });
  const retry = button({
    label: localizer.text('retry'),
    disabledReason: whyUnavailable(capabilities.retry, localizer),
    onClick: () => void commands.run('ghost-retry', { messageId }, commandOptions),
  });
  const canRetry = isSupported(capabilities.retry) && messageId !== undefined;
  return [controller.reconnect ? reconnect : nothing, canRetry ? retry : nothing];
}

function renderFailure(snapshot: ChatRuntimeSnapshot, options: RunStatusOptions) {
  const { controller, messages } = snapshot;
  const { failure, failedUnder } = options.state.value;
  const disconnected = controller.error?.code === 'disconnected';
  return notice({
    title: options.localizer.text(disconnected ? 'disconnected' : 'failed'),
    text: (failedUnder === controller && failure) || causeToShow(controller.error, messages.at(-1)),
    icon: disconnected ? OFFLINE : undefined,
    alert: true,
    actions: renderWaysOn(snapshot, options),
  });
}

/** The line after the last message: a run that has nothing to show yet, or one that ended badly and the way on. */
export function renderRunStatus(snapshot: ChatRuntimeSnapshot | undefined, options: RunStatusOptions) {
  if (snapshot?.controller.status === 'error') return renderFailure(snapshot, options);
  if (!snapshot || !(isBusy(snapshot.controller.status) || snapshot.controller.loading)) return nothing;
  const last = snapshot.messages.at(-1);
  if (last?.actor === 'assistant' && showsProgress(last)) return nothing;
  return html`<div part="working" class="working" role="img" aria-label=${options.localizer.text('working')}></div>`;
}
