// What an app needs to know of the conversation around it.
import { freshParts } from '../../elements/chat/thread/controls/fresh-parts.js';
import { deepEqual } from '../../runtime/equal.js';
import { hasResult } from '../../runtime/adapter/tools.js';
import { lastTurnIn, waitingRequestsIn } from '../../runtime/last-turn.js';
import type { ToolPart } from '../../runtime/model/parts.js';
import type { ChatRuntimeSnapshot } from '../../runtime/model/snapshot.js';
import { findParts } from '../../runtime/transcript.js';

/** Whether an approval or a question waits for the reader, also in a sub-agent. */
export function asksReader(snapshot: ChatRuntimeSnapshot | undefined): boolean {
  return waitingRequestsIn(snapshot?.messages ?? []).length > 0;
}

/** Whether the call belongs to the run that is being written, or that has just ended on screen. The latter holds once. */
export function takeIsLive(call: ToolPart, snapshot: ChatRuntimeSnapshot | undefined): boolean {
  if (freshParts.delete(call)) return true;
  if (snapshot?.controller.status !== 'streaming') return false;
  return findParts(lastTurnIn(snapshot.messages), (part) => part === call).length > 0;
}

/** A retry or another version of the reply may have a call with the same ID. */
export function isAnotherCall(before: ToolPart, call: ToolPart): boolean {
  return hasResult(before) && (!hasResult(call) || !deepEqual(before.input, call.input));
}
