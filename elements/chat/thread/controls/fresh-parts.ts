import { lastTurnIn } from '../../../../runtime/last-turn.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ChatPart } from '../../../../runtime/model/parts.js';
import { partsOf } from '../../../../runtime/transcript.js';

/** The parts that a run on screen has ended with. A fast reply is first drawn complete, and only this tells it from history. */
export const freshParts = new WeakSet<ChatPart>();

/** Watches one thread, and adds to `freshParts` when a run ends. */
export class FreshPartsWatch {
  /** The messages as they were when the run began. */
  private before?: readonly ChatMessage[];

  observe(messages: readonly ChatMessage[], isReplying: boolean): void {
    if (isReplying) return void (this.before ??= [...messages]);
    // With no message before it, what has arrived is history.
    if (this.before?.length) {
      const known = new Set(this.before.flatMap(partsOf));
      for (const part of lastTurnIn(messages).flatMap(partsOf))
        if (part?.type === 'tool' && !known.has(part)) freshParts.add(part);
    }
    this.reset();
  }

  reset(): void {
    this.before = undefined;
  }
}
