import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import type { DraftFiles } from '../attachments/draft-files.js';
import { MemoryBank } from '../../shared/base/memory.js';
import { textOf } from '../message/text.js';

export interface Draft extends DraftFiles {
  text: string;
  failure?: string;
  /** The text of the message that began this thread, until the thread is left. */
  opening?: string;
}

const emptyDraft = (): Draft => ({ text: '', arrivals: [], files: [] });

/** A draft for each thread. */
export class Drafts {
  /** The draft on screen. What is typed before a store arrives goes to its first thread. */
  current = emptyDraft();
  private readonly byThread = new MemoryBank(emptyDraft);

  get all(): Draft[] {
    return [this.current, ...this.byThread.values()];
  }

  /** Makes the draft of this snapshot's thread the current one. */
  follow({ identity: { threadId }, messages }: ChatRuntimeSnapshot): void {
    const { current, byThread } = this;
    if (!threadId || threadId === current.threadId) return;
    const asked = messages.filter((message) => message?.actor === 'user');
    // A host may name a new thread only once its first message is sent. It is then still the same thread.
    const wasRenamed = !byThread.has(threadId) && asked.length === 1 && textOf(asked[0]) === current.opening;
    if (wasRenamed) byThread.delete(current.threadId!);
    if (wasRenamed || !byThread.size) byThread.set(threadId, current);
    current.opening = undefined;
    this.current = byThread.for(threadId);
    this.current.threadId = threadId;
  }
}
