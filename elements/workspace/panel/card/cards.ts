import { html } from 'lit';
import type { ChatPart } from '../../../../runtime/model/parts.js';
import type { JoinedMessage } from '../../../parts/run/joined.js';
import type { ArtifactCards } from '../../../parts/message-parts/artifact.js';
import { reportsFailure } from '../../../parts/tool/outcome.js';
import { hostOf } from '../../../shared/base/tree.js';
import type { Version } from '../list/artifact-list.js';
import { ruleFor } from '../rules.js';
import type { CardSource } from './card.js';

export type { CardSource };

/** Whether a call's line would tell the reader no more than its card does. */
function cardStandsFor(part: ChatPart): boolean {
  if (part.type !== 'tool' || part.messages || reportsFailure(part)) return false;
  return part.state === 'input-streaming' || part.state === 'running' || part.state === 'output';
}

function renderCard(source: CardSource, isOwn: (version: Version) => boolean, standsForCall = false) {
  return html`<ghost-artifact-card
    ?data-stands-for-call=${standsForCall}
    exportparts="artifact"
    .source=${source}
    .isOwn=${isOwn}
  ></ghost-artifact-card>`;
}

/** The IDs of the messages that the Markdown around this fence is the text of. Reasoning and a tool's view have none. */
function messageIdsAround(fence: Element): readonly string[] {
  const markdown = hostOf(fence);
  const parts = markdown && (hostOf(markdown) as { localName: string; message?: JoinedMessage } | undefined);
  const message = parts?.localName === 'ghost-message-parts' ? parts.message : undefined;
  return message ? [...(message.earlier ?? []).map(({ id }) => id), message.lastId ?? message.id] : [];
}

/** A card replaces content only if the list has that content, so that nothing is out of the reader's reach. */
export function createCards(source: CardSource): ArtifactCards {
  return {
    fences: Object.fromEntries(Object.entries(source.rules).filter(([name, rule]) => rule && name.startsWith('code:'))),

    forPart(messageId, index, part) {
      if (!ruleFor(source.rules, part)) return undefined;
      const isOwn = (version: Version) =>
        version.index === index &&
        version.message.id === messageId &&
        version.part.type === part.type &&
        !version.fence;
      // A token of a call's input may make it an artifact, and draws no message anew. Its card is hidden until then.
      const hasCard = (part.type === 'tool' && part.state === 'input-streaming') || source.list.versions.some(isOwn);
      return hasCard ? renderCard(source, isOwn, cardStandsFor(part)) : undefined;
    },

    forFence(view) {
      const ids = messageIdsAround(view);
      const candidates = source.list.versions.filter(
        ({ fence, message }) => fence?.language === view.language && ids.includes(message.id),
      );
      // The list may be some tokens ahead of a fence that streams.
      const found = candidates.findLast(({ fence }) =>
        view.streaming
          ? fence!.code.slice(0, view.code.trimEnd().length) === view.code.trimEnd()
          : fence!.code === view.code,
      );
      return found && renderCard(source, ({ key }) => key === found.key);
    },
  };
}
