import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import type { CommandState } from '../../shared/controllers/commands.js';
import type { Arrival, DraftFile, DraftFiles } from '../attachments/draft-files.js';
import { readableText } from '../message/text.js';

/** The unsent message of one thread. */
export class Draft implements DraftFiles {
  text = '';
  files: DraftFile[] = [];
  arrivals: Arrival[] = [];
  threadId?: string;
  failure?: string;
  /** The text of the message that began this thread, until the thread is left. */
  firstMessage?: string;

  constructor(private readonly onChange: () => void) {}

  set(change: Partial<CommandState>): void {
    Object.assign(this, change);
    this.onChange();
  }

  /** Puts a message that was not sent ahead of whatever has been typed since. */
  giveBack(text: string, files: readonly DraftFile[]): void {
    this.text = [text, this.text].filter(Boolean).join('\n\n');
    this.files.unshift(...files);
  }
}

/** A draft for each thread. */
export class Drafts {
  /** The draft on screen. What is typed before a store arrives goes to its first thread. */
  current: Draft;
  private readonly byThread = new Map<string, Draft>();

  constructor(private readonly onChange: () => void) {
    this.current = new Draft(onChange);
  }

  get all(): Draft[] {
    return [this.current, ...this.byThread.values()];
  }

  /** Makes the draft of this snapshot's thread the current one. */
  follow({ identity: { threadId }, messages }: ChatRuntimeSnapshot): void {
    const { current, byThread } = this;
    if (!threadId || threadId === current.threadId) return;
    const asked = messages.filter((message) => message?.actor === 'user');
    // A host may name a new thread only once its first message is sent. It is then still the same thread.
    const wasRenamed = !byThread.has(threadId) && asked.length === 1 && readableText(asked[0]) === current.firstMessage;
    if (wasRenamed) byThread.delete(current.threadId!);
    current.firstMessage = undefined;
    this.current = wasRenamed || !byThread.size ? current : (byThread.get(threadId) ?? new Draft(this.onChange));
    this.current.threadId = threadId;
    byThread.set(threadId, this.current);
  }
}
