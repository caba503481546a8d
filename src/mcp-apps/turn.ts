// What an app needs to know of the conversation around it.
import { freshParts } from '../../elements/chat/thread/controls/fresh-parts.js';
import { deepEqual } from '../../runtime/equal.js';
import { hasResult } from '../../runtime/adapter/tools.js';
import type { ChatMessage } from '../../runtime/model/message.js';
import type { ToolPart } from '../../runtime/model/parts.js';
import type { ChatRuntimeSnapshot } from '../../runtime/model/snapshot.js';
import { awaitsReader, findParts } from '../../runtime/transcript.js';

/** The latest replies. A message of the reader's that waits for them to end may follow. */
function latestReplies(snapshot: ChatRuntimeSnapshot | undefined): readonly ChatMessage[] {
  const messages = snapshot?.messages ?? [];
  const end = messages.findLastIndex((message) => message?.actor !== 'user');
  const prompt = messages.findLastIndex((message, index) => index < end && message?.actor === 'user');
  return messages.slice(prompt + 1, end + 1);
}

/** Whether an approval or a question waits for the reader, also in a sub-agent. */
export function asksReader(snapshot: ChatRuntimeSnapshot | undefined): boolean {
  return findParts(latestReplies(snapshot), awaitsReader).length > 0;
}

/** Whether the call belongs to the run that is being written, or that has just ended on screen. The latter holds once. */
export function takeIsLive(call: ToolPart, snapshot: ChatRuntimeSnapshot | undefined): boolean {
  if (freshParts.delete(call)) return true;
  if (snapshot?.controller.status !== 'streaming') return false;
  const { messages } = snapshot;
  const turn = messages.slice(messages.findLastIndex((message) => message?.actor === 'user') + 1);
  return findParts(turn, (part) => part === call).length > 0;
}

/** A retry or another version of the reply may have a call with the same ID. */
export function isAnotherCall(before: ToolPart, call: ToolPart): boolean {
  return hasResult(before) && (!hasResult(call) || !deepEqual(before.input, call.input));
}
