import { refuse } from '../../../../runtime/error.js';
import type { ChatFailure } from '../../../../runtime/model/commands.js';
import type { SavedNotes } from './notes.js';

/** Plain JSON that brings a thread back after a reload. */
export interface SavedThread<Native> {
  readonly threadId: string;
  readonly messages: readonly Native[];
  readonly notes: SavedNotes;
  readonly failure?: ChatFailure;
}

/** Refuses a value that would bring one thread's messages and approvals into another. */
export function assertSavedFor(saved: SavedThread<unknown> | null | undefined, threadId: string | undefined): void {
  if (saved === undefined || saved === null) return;
  if (typeof saved.threadId !== 'string' || !Array.isArray(saved.messages) || !Array.isArray(saved.notes))
    refuse('invalid', 'Give `saved` what `save()` returned. If you stored it as text, parse it first.');
  if (threadId && saved.threadId !== threadId)
    refuse('invalid', `\`saved\` belongs to thread ${saved.threadId}, not ${threadId}. Keep one for each thread.`);
}
