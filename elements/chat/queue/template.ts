import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { mentionsIn } from '../../../runtime/mentions.js';
import type { ComposerSubmission } from '../../../runtime/model/commands.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { moved } from '../../../runtime/move-mentions.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { isAvailable, whyUnavailable } from '../../shared/controllers/capabilities.js';
import { button, type ButtonOptions } from '../../shared/templates/button.js';
import { renderMarked } from '../../shared/templates/marked-text.js';
import { CLOSE, EDIT } from '../../shared/theme/icons.js';
import { renderEditor } from './editor.js';
import type { QueueData, QueuedMessage } from './message.js';
import { hasOpenRequest } from './run-outcome.js';
import { canSteer, type ThreadQueue } from './thread-queue.js';

export interface QueueView {
  readonly host: GhostElement;
  readonly data: QueueData;
  readonly queue: ThreadQueue;
  readonly snapshot: ChatRuntimeSnapshot;
}

const PAUSE_STRINGS = {
  stopped: 'queueAfterStop',
  failed: 'queueAfterFailure',
  limit: 'queueAfterLimit',
  unfinished: 'queuePaused',
  refused: 'queueAfterRefusal',
  restored: 'queueRestored',
} as const;

/** Says when the first message goes out, or why it waits. */
function statusOf({ host: { localizer }, data, queue, snapshot }: QueueView): string {
  const { queuePause: pause, queued } = data;
  if (queue.urgentId) return localizer.text('queueUrgent');
  if (pause && pause !== 'unfinished') return localizer.text(PAUSE_STRINGS[pause]);
  if (hasOpenRequest(snapshot)) return localizer.text('queueAwaitsResponse');
  if (pause) return localizer.text(PAUSE_STRINGS[pause]);
  if (queued[0]!.edit) return localizer.text('queueAwaitsEdit');
  const whyNot = isBusy(snapshot.controller.status) ? undefined : whyUnavailable(snapshot.capabilities.send, localizer);
  return whyNot ?? localizer.text('queueAwaitsReply');
}

/** The button says so when sending would stop the reply. */
function sendNowOptions({ host: { localizer }, snapshot }: QueueView, { submission }: QueuedMessage) {
  const { send, stop } = snapshot.capabilities;
  const label = localizer.text('sendNow');
  if (isAvailable(send) || canSteer(snapshot, submission)) return { label };
  if (isBusy(snapshot.controller.status) && isAvailable(stop)) return { label: localizer.text('stopAndSend') };
  return { label, disabledReason: whyUnavailable(send, localizer) };
}

/** Focuses a control of a message's row, once that is drawn. */
async function focusInRow(host: GhostElement, id: string, selector: string): Promise<void> {
  await host.updateComplete;
  const row = [...host.renderRoot.querySelectorAll<HTMLElement>('.queued')].find(({ dataset }) => dataset.id === id);
  const control = row?.querySelector<HTMLElement>(selector);
  (control ?? host).focus();
  if (control instanceof HTMLTextAreaElement) control.selectionStart = control.value.length;
}

/** The next row moves under the pointer, where the second half of a double click would act on it too. */
const rowButton = ({ onClick, ...options }: ButtonOptions) =>
  button({ ...options, onClick: (click) => click.detail > 1 || onClick(click) });

function renderText({ text: whole, mentions = [] }: ComposerSubmission) {
  const text = whole.trim().slice(0, 500);
  const shown = mentionsIn(text, moved(mentions, whole.trimStart().length - whole.length));
  return text ? html`<bdi class="queued-text">${renderMarked({ text, mentions: shown })}</bdi>` : nothing;
}

function renderSummary(view: QueueView, message: QueuedMessage) {
  const { host, queue } = view;
  const { localizer } = host;
  const { id, submission } = message;
  const names = submission.attachments.map(({ name }) => name).join(', ');
  const sendNow = () => {
    host.focus();
    void queue.sendNow(id);
  };
  const edit = () => {
    queue.setEdit(id, submission);
    void focusInRow(host, id, 'textarea');
  };
  const remove = () => {
    host.focus();
    queue.remove(id);
  };
  return html`
    <div class="queued-content">
      ${renderText(submission)} ${names ? html`<bdi class="queued-files">${names}</bdi>` : nothing}
    </div>
    <div class="queued-actions">
      ${rowButton({ ...sendNowOptions(view, message), classes: 'quiet send-now', onClick: sendNow })}
      ${rowButton({ label: localizer.text('editQueued'), icon: EDIT, classes: 'quiet edit', onClick: edit })}
      ${rowButton({ label: localizer.text('removeQueued'), icon: CLOSE, classes: 'quiet', onClick: remove })}
    </div>
  `;
}

function renderMessage(view: QueueView, message: QueuedMessage) {
  const { host, queue } = view;
  const { id, edit } = message;
  const close = (change: () => void) => {
    change();
    host.focus();
  };
  const content = edit
    ? renderEditor({
        edit,
        localizer: host.localizer,
        onChange: (changed) => queue.setEdit(id, changed),
        onCancel: () => close(() => queue.setEdit(id, undefined)),
        onSave: () => close(() => queue.save(id, edit)),
      })
    : renderSummary(view, message);
  return html`<li part="queued" class="queued" data-id=${id}>${content}</li>`;
}

/**
 * The messages that wait above the composer. The live region stays when there are none, so that the first is announced.
 * A screen reader ignores the text that a region appears with, so that text is drawn again when `isRegionNew` ends.
 */
export function renderQueue(view: QueueView, isRegionNew: boolean) {
  const { localizer } = view.host;
  const { queued } = view.data;
  const count = queued.length;
  const heading = () =>
    html`<b dir="auto">${localizer.text('queuedCount', { count })}</b> <bdi>${statusOf(view)}</bdi>`;
  const rows = repeat(
    queued,
    ({ id }) => id,
    (message) => renderMessage(view, message),
  );
  return html`
    <div part=${count ? 'queue' : nothing} class=${count ? 'queue' : 'unseen'}>
      <div class="queue-status" role="status">${count ? keyed(isRegionNew, heading()) : nothing}</div>
      <ol aria-label=${localizer.text('queuedMessages')} ?hidden=${!count}>
        ${rows}
      </ol>
    </div>
  `;
}
