// LangGraph saves nothing of a step that broke off. So the text of its reply is noted in the thread's metadata, for a
// page that loads the thread before the next message has stored that text.

import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import { isRecord } from '../../../runtime/equal.js';
import { sendableOfCut } from './input.js';
import { idOf, isActive, type Run, type State } from './records.js';
import type { ServerThread } from './server.js';

/** Only the last run's note is of use, so each replaces the one before. */
const KEY = 'ghost_cut_replies';

/** A proxy need not allow this. The page still has the text, and sends it with the next message. */
export function noteCutReplies(
  server: ServerThread,
  run: Run,
  state: State | undefined,
  cut: readonly BaseMessage[],
): void {
  const replies = cut.flatMap(sendableOfCut).map(({ id, text }) => ({ id, text }));
  if (!replies.length) return;
  server.addMetadata({ [KEY]: { run: run.run_id, checkpoint: idOf(state), replies } }).catch(() => {});
}

/** The replies that this run left after this checkpoint. */
export async function readCutReplies(
  server: ServerThread,
  run: Run | undefined,
  state: State | undefined,
): Promise<BaseMessage[]> {
  if (!run || isActive(run) || run.status === 'success') return [];
  const note: unknown = (await server.metadata().catch(() => undefined))?.[KEY];
  if (!isRecord(note) || note.run !== run.run_id || note.checkpoint !== idOf(state) || !Array.isArray(note.replies))
    return [];
  return note.replies
    .filter(isRecord)
    .flatMap(({ id, text }) =>
      typeof id === 'string' && typeof text === 'string' ? new AIMessage({ id, content: text }) : [],
    );
}
