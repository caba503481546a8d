import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { Settings } from '../../shared/controllers/settings.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import { lastMessageIn } from '../run/join-runs.js';
import type { JoinedMessage } from '../run/joined.js';
import { RunView, type RunHost } from '../run/run-view.js';
import { BlockList, type CustomDrawing } from './block-list.js';
import type { Block } from './blocks.js';
import { CustomViews } from './custom-views.js';
import { Pages } from './pages.js';
import { renderersFor, type PartContext, type PartRenderers } from './renderer.js';

/** Decides what an element draws for a message's parts: it runs the custom renderers, groups what they leave, folds a run, and makes pages. */
export class Arrangement {
  /** The last update had a renderer for a part that may get tokens: one of the last message, or of one that streams. */
  callsRenderers = false;
  /** The messages that the last update drew as one. */
  messages: readonly ChatMessage[] = [];
  customViews?: CustomViews<PartContext>;
  private readonly list = new BlockList();
  private readonly pages = new Pages();
  private readonly run: RunView;
  private renderers?: PartRenderers;

  constructor(private readonly host: RunHost) {
    this.run = new RunView(host);
  }

  /** `parts` stand in for the message's own, and `state` has the view states of the parts. */
  arrange(
    message: JoinedMessage,
    parts: readonly ChatPart[],
    { renderers, artifactCards }: Settings,
    state: ViewState,
  ): readonly Block[] {
    const { list } = this;
    const last = lastMessageIn(message);
    const messages = (this.messages = (message.earlier ?? []).concat(last.parts === parts ? last : { ...last, parts }));
    this.callsRenderers = false;
    const custom = renderers && this.customDrawing(last, renderers, state);
    const isRedrawn = renderers !== this.renderers || artifactCards !== list.cards;
    list.cards = artifactCards;
    const unchanged = list.update(messages, custom, isRedrawn);
    this.renderers = renderers;
    this.pages.update(list.blocks, unchanged);
    const shown = this.run.fold(list.blocks, unchanged, state);
    // A user's parts are aligned one by one.
    const blocks = message.actor === 'user' ? shown : this.pages.group(shown);
    return list.hasOnlyUnknown ? [...blocks, { kind: 'unknown', key: 'only-unknown' }] : blocks;
  }

  private customDrawing(last: ChatMessage, renderers: PartRenderers, state: ViewState): CustomDrawing {
    const { messages } = this;
    return {
      applies: (part) => renderersFor(renderers, part).some((renderer) => renderer !== undefined),
      draw: ({ key, messageIndex, index, part }) => {
        const candidates = renderersFor(renderers, part);
        const { parts } = messages[messageIndex]!;
        const message = messageIndex < messages.length - 1 ? messages[messageIndex]! : last;
        this.callsRenderers ||= (message === last || message.status === 'streaming') && candidates.some(Boolean);
        this.customViews ??= new CustomViews<PartContext>(this.host);
        const tag = part.type === 'citation' ? 'span' : 'div';
        return this.customViews.draw(`${state.id}:${key}`, candidates, { message, parts, index, part }, tag);
      },
    };
  }
}
