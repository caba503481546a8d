import type { VersionRequest } from '../../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import { offsetWithin } from '../measure.js';
import type { ScrollPlace } from '../scroller.js';
import type { Viewport } from '../viewport.js';

/** Keeps the version arrows under the reader's pointer, when the version that they stepped to replaces the old one. */
export class VersionSteps {
  private step?: { readonly rowIndex: number; readonly versionIndex: number };

  constructor(private readonly viewport: Viewport) {}

  expect({ messageId, index }: VersionRequest): void {
    const row = this.viewport.list.get(messageId);
    this.step = row && { rowIndex: row.index, versionIndex: index };
  }

  forget(): void {
    this.step = undefined;
  }

  /** If `messages` has the expected version: the place that leaves its arrows where the old ones are now. */
  placeIn(messages: readonly ChatMessage[]): ScrollPlace | undefined {
    const { step, viewport } = this;
    const message = step && messages[step.rowIndex];
    const row = step && viewport.list.rows[step.rowIndex];
    if (!row || message?.versions?.index !== step.versionIndex) return undefined;
    this.forget();
    const offset = viewport.scroller.top - offsetWithin(viewport.elements.content, row.element, 1);
    return { key: String(message.id), offset, fromBottom: true };
  }

  goTo(place: ScrollPlace): void {
    const { viewport } = this;
    const row = viewport.list.get(place.key);
    // The new row is drawn before any other, so that its picker is the one that takes focus.
    if (row) viewport.fullRows.showInFull([row]);
    viewport.scroller.makeRoomFor(undefined);
    viewport.goTo(place);
    requestAnimationFrame(() => viewport.followIfAtEnd());
  }
}
