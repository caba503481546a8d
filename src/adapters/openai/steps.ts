// A thread as both APIs take it. A reply may span several model calls, and each is sent back as a step of its own.

import { missingResultOf } from '../../../runtime/adapter/tools.js';
import { wellFormedHistory } from '../../../runtime/conversation/history.js';
import { isRecord } from '../../../runtime/equal.js';
import { mentionsOf } from '../../../runtime/mentions.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart, FilePart, ToolPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { isPrivate } from '../local/parts.js';
import type { PrivatePart } from '../local/types.js';
import { withNote } from '../shared/mentions.js';
import { withoutThoughts } from '../shared/think-tags.js';

/** What a model call that has finished wants sent back. It is the call's last part, and a private one. */
export interface StepRecord {
  /** For chat completions: fields of the assistant's message, and fields of each tool call by its ID. */
  readonly fields?: object;
  readonly callFields?: Readonly<Record<string, object>>;
  /** For the Responses API: the output items. */
  readonly items?: readonly object[];
}

export interface Step {
  readonly role: ChatActor;
  readonly text: string;
  readonly files: readonly FilePart[];
  readonly calls: readonly ToolPart[];
  readonly record?: StepRecord;
}

function stepOf(role: ChatActor, parts: readonly ChatPart[], record?: StepRecord): Step {
  const text = parts.map((part) => (part?.type === 'text' ? part.text : '')).join('');
  const calls = parts.filter((part) => part?.type === 'tool');
  if (role === 'assistant') return { role, text: withoutThoughts(text), files: [], calls, record };
  const files = parts.filter((part) => part?.type === 'file');
  return { role, text: withNote(text, mentionsOf({ parts })), files, calls: [] };
}

function stepsOfMessage(message: ChatMessage): Step[] {
  const steps: Step[] = [];
  let parts: ChatPart[] = [];
  for (const part of partsOf(message) as readonly (ChatPart | PrivatePart)[]) {
    if (isPrivate(part)) {
      steps.push(stepOf(message.actor, parts, isRecord(part.data) ? part.data : undefined));
      parts = [];
    } else parts.push(part);
  }
  // The application's own records mark no steps, and there the text after the last call is the answer to it.
  const afterCalls = parts.findLastIndex((part) => part?.type === 'tool') + 1;
  return [...steps, stepOf(message.actor, parts.slice(0, afterCalls)), stepOf(message.actor, parts.slice(afterCalls))];
}

/** Some models' templates refuse an empty message, or two of one role in a row. */
export function stepsOf(messages: readonly ChatMessage[]): Step[] {
  const isPlain = ({ calls, record }: Step) => !calls.length && !record?.items;
  return wellFormedHistory(messages.flatMap(stepsOfMessage), {
    mend: (step) => (step.text.trim() || step.files.length || !isPlain(step) ? step : undefined),
    join(earlier, later) {
      if (earlier.role !== later.role || !isPlain(earlier) || later.record?.items) return undefined;
      const text = [earlier.text, later.text].filter(Boolean).join('\n\n');
      return { ...later, text, files: [...earlier.files, ...later.files] };
    },
  });
}

export function argumentsTextOf({ input }: ToolPart): string {
  return JSON.stringify(isRecord(input) ? input : {});
}

export function resultTextOf({ state, output, error, approval }: ToolPart): string {
  if (state === 'output') return typeof output === 'string' ? output : JSON.stringify(output ?? null);
  if (state === 'error') return error ?? 'The tool failed.';
  return missingResultOf(approval?.state ?? 'pending', approval?.reason);
}

/** Cuts the replies after the step that holds a call. */
export function upToCall(replies: readonly ChatMessage[], messageId: string, toolCallId: string): ChatMessage[] {
  const index = replies.findLastIndex(({ id }) => id === messageId);
  const { id, actor, parts, usage } = replies[index]!;
  const call = parts.findLastIndex((part) => part.type === 'tool' && part.toolCallId === toolCallId);
  const record = parts.findIndex((part, position) => position > call && isPrivate(part));
  const kept = parts.slice(0, Math.max(call, record) + 1);
  return [...replies.slice(0, index), { id, actor, usage, parts: kept }];
}
