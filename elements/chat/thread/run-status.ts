import { html, nothing } from 'lit';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { partsOf } from '../../../runtime/transcript.js';
import type { Localizer } from '../../shared/i18n/localizer.js';

/** Whether the end of a reply already shows the reader that something is happening. */
function showsProgress(reply: ChatMessage): boolean {
  const part = partsOf(reply).findLast((part) => (part?.type === 'text' ? part.text : part?.type !== 'unknown'));
  return (
    !!part &&
    !(part.type === 'tool' && (part.state === 'output' || part.state === 'error' || part.state === 'cancelled'))
  );
}

/** What the reader is waiting for, when that needs words. */
export function statusText(snapshot: ChatRuntimeSnapshot | undefined, isStalled: boolean, localizer: Localizer) {
  const { reconnecting, typing } = snapshot?.controller ?? {};
  if (reconnecting) return localizer.text('reconnecting');
  if (typing) return localizer.text('typing', { name: typing.name || localizer.text('assistant') });
  return isStalled ? localizer.text('stillWaiting') : undefined;
}

/** The line after the last message: `text` from `statusText`, or the sign of a run that has nothing to show yet. */
export function renderRunStatus(
  snapshot: ChatRuntimeSnapshot | undefined,
  text: string | undefined,
  localizer: Localizer,
) {
  if (text) {
    const picture = snapshot?.controller.typing?.avatarUrl;
    return html`
      <div part="status" class="status">
        ${picture ? html`<img referrerpolicy="no-referrer" src=${picture} alt="" />` : nothing}
        <div part="working" class="working"></div>
        <bdi>${text}</bdi>
      </div>
    `;
  }
  if (!snapshot || !(isBusy(snapshot.controller.status) || snapshot.controller.loading)) return nothing;
  const last = snapshot.messages.at(-1);
  if (last?.actor === 'assistant' && !last.external && showsProgress(last)) return nothing;
  return html`<div part="working" class="working" role="img" aria-label=${localizer.text('working')}></div>`;
}
