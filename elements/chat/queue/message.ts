import type { ComposerSubmission } from '../../../runtime/model/commands.js';

/** What a composer does with a message that is sent during a run. */
export type WhileRunning = 'queue' | 'off';

export interface QueuedMessage {
  readonly id: string;
  readonly submission: ComposerSubmission;
  /** What the editor holds, while it is open. */
  readonly edit?: ComposerSubmission;
}

/** Why a queue waits for the reader. A run that starts ends any pause but `refused` and `restored`. */
export type QueuePause = 'stopped' | 'failed' | 'limit' | 'unfinished' | 'refused' | 'restored';

/** The queue of one thread, as plain data. It is part of that thread's draft. */
export interface QueueData {
  readonly threadId?: string;
  /** In the order in which they go out. */
  queued: readonly QueuedMessage[];
  queuePause?: QueuePause;
  /** Set while the queue is stored. It resolves with `false` if another tab has sent or removed the message. */
  takeQueued?: (id: string) => Promise<boolean>;
}
