import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { isOpenRequest } from '../../../runtime/last-turn.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { findParts, type FoundPart, type RequestPart } from '../../../runtime/transcript.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { inputRequestParts, toolParts } from '../message-parts/parts.js';
import { isRequest } from './open-requests.js';
import { requestsStyles } from './styles.js';

interface Request extends FoundPart<RequestPart> {
  readonly key: string;
}

/** The requests of a message's sub-agents. Those with the same IDs in the same place are told apart by their order. */
function requestsIn(message: ChatMessage): Request[] {
  const seen = new Map<string, number>();
  return findParts([message], isRequest).flatMap((found) => {
    const { part, path, messageId } = found;
    if (!path) return [];
    const name = JSON.stringify([path, messageId, part.type === 'tool' ? part.toolCallId : part.requestId]);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { ...found, key: `${name}:${seen.get(name)}` };
  });
}

/** The cards and forms of all that the sub-agents under a call ask of the reader, at any depth. */
export class GhostSubagentRequests extends GhostElement {
  static override styles = requestsStyles;

  /** The call's message, with that call as its only part. */
  @property({ attribute: false }) message!: ChatMessage;

  private drawn: readonly Request[] = [];

  constructor() {
    super();
    new ViewStateController(this, { key: () => 'subagent-requests' });
  }

  /** A request that is settled stays as its receipt until another one comes, and beyond that while it has the focus. */
  private pickRequests(): readonly Request[] {
    const all = requestsIn(this.message);
    const before = new Set(this.drawn.map(({ key }) => key));
    const hasNew = all.some(({ part, key }) => isOpenRequest(part) && !before.has(key));
    const focused = (this.shadowRoot?.activeElement as GhostElement | null | undefined)?.stateKey;
    return all.filter(({ part, key }) => isOpenRequest(part) || (hasNew ? key === focused : before.has(key)));
  }

  private renderRequest({ part, key, ...place }: Request) {
    if (part.type === 'input-request') {
      return html`<ghost-question-form
        exportparts=${inputRequestParts}
        .stateKey=${key}
        .request=${part}
        .place=${place}
      ></ghost-question-form>`;
    }
    // The call's own transcript is drawn where the call stands.
    return html`<ghost-approval-card
      exportparts=${toolParts}
      .stateKey=${key}
      .tool=${{ ...part, messages: undefined }}
      .place=${place}
    ></ghost-approval-card>`;
  }

  override render() {
    this.drawn = this.pickRequests();
    this.toggleAttribute('hidden', !this.drawn.length);
    return repeat(
      this.drawn,
      ({ key }) => key,
      (request) => this.renderRequest(request),
    );
  }
}
