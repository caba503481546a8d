import type { ToolDraft } from '../../../../runtime/adapter/draft.js';
import { createEntry, linkResults } from '../../../../runtime/adapter/entries.js';
import type { ProjectorDefinition } from '../../../../runtime/adapter/projector.js';
import { hasResult } from '../../../../runtime/adapter/tools.js';
import type { ToolPart } from '../../../../runtime/model/parts.js';
import type { Interrupt, Reading } from './interrupts.js';

export interface NativeMessage {
  readonly id: string;
  readonly role: string;
  /** The sub-agent that wrote it. */
  readonly subagentRunId?: string;
}

/** How to make one reply fit to be sent. */
export interface Mending {
  readonly text: (text: string) => string;
  /** The call's arguments as whole JSON, and the result that it still needs. `undefined` drops a half-written call. */
  readonly call: (toolCallId: string, json: string) => { readonly json: string; readonly result?: string } | undefined;
}

/** How one client spells the messages of the AG-UI protocol. */
export interface Dialect<Native extends NativeMessage> {
  readonly projection: ProjectorDefinition<Native>;
  readonly read: (interrupt: Interrupt) => Reading;
  /** Returns the reply itself if it needs no change, and nothing if it has nothing left to say. */
  readonly mendReply: (reply: Native, mending: Mending) => readonly Native[];
  /** Returns two messages of the user's as one, under the later one's ID. */
  readonly joinPrompts: (earlier: Native, later: Native) => Native;
}

export const isPrompt = (native: NativeMessage) => native?.role === 'user' && !native.subagentRunId;

export function upToLastPrompt<Native extends NativeMessage>(messages: readonly Native[]): Native[] {
  return messages.slice(0, messages.findLastIndex(isPrompt) + 1);
}

/** What follows the user's last message. */
export function repliesIn<Native extends NativeMessage>(messages: readonly Native[]): Native[] {
  return messages.slice(messages.findLastIndex(isPrompt) + 1);
}

export interface Call {
  readonly messageId: string;
  readonly part: ToolPart;
  /** The call has a result, in its own message or in a later one. */
  readonly closed: boolean;
  /** The sub-agent that made it. */
  readonly subagentRunId?: string;
}

/** Every call, with those of sub-agents. */
export function callsIn<Native extends NativeMessage>(
  messages: readonly Native[],
  projection: ProjectorDefinition<Native>,
): Call[] {
  const entries = messages.map((native, index) => createEntry(native, index, projection.draft));
  linkResults(entries);
  return entries.flatMap(({ native, draft, results }) => {
    const reported = new Set(results.map(({ toolCallId }) => toolCallId));
    const isClosed = (part: ToolPart) => hasResult(part) || part.state === 'cancelled' || reported.has(part.toolCallId);
    return (draft?.parts ?? []).flatMap((part) => {
      if (part?.type !== 'tool') return [];
      const nested = ((part as ToolDraft).subagent?.natives ?? []) as readonly Native[];
      const call = { messageId: draft!.id, part, closed: isClosed(part), subagentRunId: native.subagentRunId };
      return [call, ...callsIn(nested, projection)];
    });
  });
}
