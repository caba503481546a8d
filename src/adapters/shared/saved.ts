import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';

/** Plain JSON that brings a thread back after a reload. A run that was under way comes back as cut off. */
export interface SavedThread<Native> {
  readonly threadId: string;
  readonly messages: readonly Native[];
  readonly failure?: ChatFailure;
}

/** For a backend whose thread lives in the page. */
export interface SavingOptions<Saved> {
  /** The default is the ID in `saved`, or else a random one. */
  readonly threadId?: string;
  /** What `save` returned for this thread. */
  readonly saved?: Saved | null;
}

/** Refuses a saved value that would bring one thread's messages and approvals into another. */
export function threadIdOf({ threadId, saved }: SavingOptions<SavedThread<unknown>>): string {
  if (saved === undefined || saved === null) return threadId || createId();
  if (typeof saved.threadId !== 'string' || !Array.isArray(saved.messages))
    refuse('invalid', 'Give `saved` what `save()` returned. If you stored it as text, parse it first.');
  if (threadId && saved.threadId !== threadId)
    refuse('invalid', `\`saved\` belongs to thread ${saved.threadId}, not ${threadId}. Keep one for each thread.`);
  return saved.threadId;
}
