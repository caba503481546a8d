import type { Mention } from '../../../runtime/model/mentions.js';
import { moved } from '../../../runtime/move-mentions.js';
import type { CommandState } from '../../shared/controllers/commands.js';
import type { Arrival, DraftFile, DraftFiles } from '../attachments/draft-files.js';
import type { QueueData, QueuedMessage, QueuePause } from '../queue/message.js';

/** The unsent message of one thread. */
export class Draft implements DraftFiles, QueueData {
  text = '';
  mentions: readonly Mention[] = [];
  files: DraftFile[] = [];
  arrivals: Arrival[] = [];
  queued: readonly QueuedMessage[] = [];
  queuePause?: QueuePause;
  threadId?: string;
  failure?: CommandState['failure'];

  constructor(private readonly onChange: () => void) {}

  set(change: Partial<CommandState>): void {
    Object.assign(this, change);
    this.onChange();
  }

  /** Puts a message that was not sent ahead of whatever has been typed since. */
  giveBack(text: string, files: readonly DraftFile[] = [], mentions: readonly Mention[] = []): void {
    const typed = this.text;
    this.text = [text, typed].filter(Boolean).join('\n\n');
    this.mentions = [...mentions, ...moved(this.mentions, this.text.length - typed.length)];
    this.files.unshift(...files);
    this.onChange();
  }
}

/** The text of each thread's draft. The first is the one that was on screen. */
export type SavedDrafts = readonly {
  readonly threadId?: string;
  readonly text: string;
  readonly mentions?: readonly Mention[];
}[];

/** A draft for each thread. */
export class Drafts {
  /** The draft on screen. What is typed before a store arrives goes to its first thread. */
  current: Draft;
  private readonly byThread = new Map<string, Draft>();
  /** Text from before a reload, in the draft that shows it until its own thread opens. That may never open again. */
  private restored?: SavedDrafts[number] & { readonly shownIn: Draft };

  constructor(private readonly onChange: () => void) {
    this.current = new Draft(onChange);
  }

  get all(): Draft[] {
    return [...new Set([this.current, ...this.byThread.values()])];
  }

  /** Makes the draft of this thread the current one. */
  follow(threadId: string): void {
    const { current, restored } = this;
    if (threadId === current.threadId) return;
    const isFirstThread = !current.threadId;
    if (isFirstThread && !this.byThread.has(threadId)) this.byThread.set(threadId, current);
    this.current = this.draftOf(threadId);

    if (isFirstThread && this.current !== current) {
      // The page has opened on another thread than it was left on.
      if (restored?.threadId && restored.text === current.text)
        this.draftOf(restored.threadId).giveBack(current.text, [], current.mentions);
      else this.current.giveBack(current.text, current.files, current.mentions);
      this.current.arrivals.push(...current.arrivals);
      this.restored = undefined;
    } else if (restored?.threadId === threadId) {
      if (restored.shownIn.text === restored.text) {
        Object.assign(restored.shownIn, { text: '', mentions: [] });
        this.current.giveBack(restored.text, [], restored.mentions);
      }
      this.restored = undefined;
    }
  }

  save(): SavedDrafts {
    return this.all.map(({ threadId, text, mentions, queued }) => {
      // Queued messages come back as part of the draft, so that a reload loses none of their text.
      const joined = Object.assign(new Draft(() => {}), { text, mentions });
      for (const { submission } of queued.toReversed()) joined.giveBack(submission.text, [], submission.mentions);
      return { threadId, text: joined.text, mentions: joined.mentions };
    });
  }

  /** Call this before the first `follow`. */
  restore([shown, ...others]: SavedDrafts): void {
    for (const { threadId, ...saved } of others) Object.assign(this.draftOf(threadId!), saved);
    if (!shown?.text) return;
    this.current.text = shown.text;
    this.current.mentions = shown.mentions ?? [];
    this.restored = { ...shown, shownIn: this.current };
  }

  private draftOf(threadId: string): Draft {
    const draft = this.byThread.get(threadId) ?? new Draft(this.onChange);
    draft.threadId = threadId;
    this.byThread.set(threadId, draft);
    return draft;
  }
}
