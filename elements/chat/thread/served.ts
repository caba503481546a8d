import { html } from 'lit';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { MarkdownOwner } from '../../shared/base/markdown-owner.js';
import { deepQuery } from '../../shared/base/tree.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { messageParts } from '../message/parts.js';
import { actorLabel } from '../message/text.js';
import { drawable, plainText } from './row.js';
import type { ScrollPlace } from './scroller.js';

/** Each message in full repeats its styles, so older ones are served as text, as they are far from a live viewport. */
const RICH_ROWS = 30;

export function renderServedRows(messages: readonly ChatMessage[], thread: MarkdownOwner, localizer: Localizer) {
  return messages.map(drawable).map((message, index) => {
    const label = actorLabel(message.actor);
    return index < messages.length - RICH_ROWS
      ? html`<article data-id=${message.id} class="plain ${label}" aria-label=${localizer.text(label)}>${plainText(message)}</article>`
      : html`<ghost-message data-id=${message.id} exportparts=${messageParts} .message=${message} .markdownFeatures=${thread.markdownFeatures} .allowImage=${thread.allowImage}></ghost-message>`;
  });
}

/** Where the reader has scrolled a served transcript to, or `undefined` if it is still at its end. */
export function servedPlace(root: ShadowRoot): ScrollPlace | undefined {
  const viewport = deepQuery(root, '.viewport.served');
  // It scrolls from its end, so its position there is 0.
  if (!viewport?.scrollTop) return undefined;
  const { top } = viewport.getBoundingClientRect();
  const row = [...viewport.querySelectorAll<HTMLElement>('[data-id]')].find(
    (row) => row.getBoundingClientRect().bottom > top,
  );
  return row && { key: row.dataset.id!, offset: top - row.getBoundingClientRect().top };
}
