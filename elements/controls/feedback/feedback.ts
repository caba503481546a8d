import { property } from 'lit/decorators.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { FeedbackView } from './view.js';

export type FeedbackValue = 'up' | 'down' | null;

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-feedback': { readonly value: FeedbackValue; readonly messageId?: string };
  }
}

/**
 * Thumbs up and down for a reply.
 *
 * @fires ghost-feedback - The reader gave a rating, or took it back (`null`). Set `value` once it is stored.
 * @csspart up - The button for a good reply.
 * @csspart down - The button for a bad reply.
 */
export class GhostFeedback extends LazyElement<FeedbackView> {
  @property() value: FeedbackValue = null;
  /** Passed on in the event. */
  @property({ attribute: 'message-id' }) messageId?: string;

  protected override async importView() {
    return (await import('./view.js')).FeedbackView;
  }

  override render() {
    return this.renderView((view) => view.render());
  }
}
