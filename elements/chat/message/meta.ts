import { html, nothing } from 'lit';
import type { ChatMessage, DeliveryState, MessageStatus, ReplyEnding } from '../../../runtime/model/message.js';
import { loadsWithoutClick, type ImagePolicy } from '../../shared/base/url.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';

/** A store may give a reply's `ending`, or only its `status`. */
const OUTCOME_NOTES: Partial<Record<MessageStatus | ReplyEnding, keyof GhostStrings>> = {
  queued: 'queued',
  stopped: 'stopped',
  length: 'endedAtLimit',
  filtered: 'endedByFilter',
  empty: 'endedEmpty',
  disconnected: 'endedByConnection',
  failed: 'incomplete',
  error: 'incomplete',
};
const DELIVERY_NOTES: Record<DeliveryState, keyof GhostStrings> = {
  sending: 'sending',
  sent: 'deliverySent',
  delivered: 'deliveryDelivered',
  read: 'deliveryRead',
  failed: 'deliveryFailed',
};

export function actorLabel(actor: unknown): keyof GhostStrings {
  return actor === 'user' ? 'you' : actor === 'system' ? 'system' : 'assistant';
}

/** The name by which a screen reader knows a message. */
export function speakerOf({ actor, author }: Partial<ChatMessage>, localizer: Localizer): string {
  return author?.name || localizer.text(actorLabel(actor));
}

/** The string that says how a message ended, unless it is complete or still streaming. */
export function outcomeNote({ ending, status }: ChatMessage): keyof GhostStrings | undefined {
  return OUTCOME_NOTES[ending ?? status ?? 'complete'];
}

export function renderAuthor({ actor, author, external }: ChatMessage, allowImage?: ImagePolicy) {
  if (!author?.name) return nothing;
  const { avatarUrl } = author;
  // No model wrote an external message, so its picture is the page's own choice.
  const showsAvatar = avatarUrl && (external || loadsWithoutClick(avatarUrl, actor, allowImage));
  const avatar = showsAvatar ? html`<img referrerpolicy="no-referrer" src=${avatarUrl} alt="" />` : nothing;
  return html`
    <div part="author" class="author">
      ${avatar}
      <bdi>${author.name}</bdi>
    </div>
  `;
}

function renderTime(createdAt: Date | string, localizer: Localizer) {
  const date = new Date(createdAt);
  if (Number.isNaN(date.getTime())) return html`<span class="fault">${localizer.text('invalidDate')}</span>`;
  const isToday = date.toDateString() === new Date().toDateString();
  const shown = date.toLocaleString(localizer.lang, { timeStyle: 'short', dateStyle: isToday ? undefined : 'medium' });
  return html`<time datetime=${date.toISOString()}>${shown}</time>`;
}

/** How the message ended, how far it got and when it was written. */
export function renderNotes(message: ChatMessage, localizer: Localizer) {
  const { status, ending, delivery, createdAt } = message;
  const note = (key: keyof GhostStrings | undefined, isFault: boolean) =>
    key && html`<span class=${isFault ? 'fault' : ''}>${localizer.text(key)}</span>`;
  const notes = [
    note(outcomeNote(message), status === 'error' || ending === 'failed'),
    createdAt && renderTime(createdAt, localizer),
    note(delivery && DELIVERY_NOTES[delivery], delivery === 'failed'),
  ].filter(Boolean);
  return notes.length ? html`<span part="notes" class="notes">${notes}</span>` : undefined;
}
