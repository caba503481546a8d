import { html } from 'lit';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { deepQuery } from '../../shared/base/tree.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { messageParts } from '../message/parts.js';
import { actorLabel, speakerOf } from '../message/meta.js';
import { drawable, plainText } from './row.js';
import type { ScrollPlace } from './scroller.js';

/** In a server's markup each full message repeats its styles, so older ones are written as plain text. */
const FULL_ROWS = 30;

export function renderServerRows(messages: readonly ChatMessage[], localizer: Localizer) {
  return messages.map(drawable).map((message, index) => {
    const label = actorLabel(message.actor);
    return index < messages.length - FULL_ROWS
      ? // The plain row keeps white space, so its template must add none.
        // prettier-ignore
        html`<article data-id=${message.id} class="plain ${label}" aria-label=${speakerOf(message, localizer)}>${plainText(message)}</article>`
      : html`<ghost-message
          data-id=${message.id}
          exportparts=${messageParts}
          .message=${message}
          .stateKey=${message.id}
        ></ghost-message>`;
  });
}

/** Where the reader has scrolled a server's transcript to, or `undefined` if it is still at its end. */
export function placeInServerMarkup(root: ShadowRoot): ScrollPlace | undefined {
  const viewport = deepQuery(root, '.viewport.from-server');
  // A server's transcript scrolls from its end, so its position there is 0.
  if (!viewport?.scrollTop) return undefined;
  const { top } = viewport.getBoundingClientRect();
  const row = [...viewport.querySelectorAll<HTMLElement>('[data-id]')].find(
    (row) => row.getBoundingClientRect().bottom > top,
  );
  return row && { key: row.dataset.id!, offset: top - row.getBoundingClientRect().top };
}
