import { html, nothing } from 'lit';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { findParts, type PartPlace, type RequestPart } from '../../../runtime/transcript.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { revealName } from '../value/reveal.js';

/** Where a request is, for an element that was not told. The thread's own newest one comes before any sub-agent's. */
export function findPlace(messages: readonly ChatMessage[], request: RequestPart): PartPlace {
  const hasItsIds = (part: ChatPart) =>
    request.type === 'tool'
      ? part?.type === 'tool' && part.toolCallId === request.toolCallId && part.approval?.id === request.approval?.id
      : part?.type === 'input-request' && part.requestId === request.requestId;
  const found = findParts(messages, hasItsIds);
  // An element copies the part that it is given, but not what the part holds.
  const isSame = ({ part }: (typeof found)[number]) =>
    part.type === 'tool' && request.type === 'tool' && part.approval === request.approval;
  return found.findLast(isSame) ?? found.findLast(({ path }) => !path) ?? found.at(-1) ?? { messageId: '' };
}

/** The line that names the sub-agent whose request this is. */
export function renderAsker(place: Partial<PartPlace> | undefined, localizer: Localizer) {
  if (!place?.agent) return nothing;
  const [before, after] = localizer.text('askedBy').split('{agent}');
  return html`<div id="asker" class="asker">${before}<bdi>${revealName(place.agent)}</bdi>${after}</div>`;
}
