import type { SubagentHandle, ToolCallPart, ToolResultPart, UIMessage } from '@tanstack/ai-client';
import type { MessageDraft, PartDraft, ProjectionOptions, ToolDraft } from '../../../runtime/adapter/draft.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ActivityState, SourcePart, ToolPart } from '../../../runtime/model/parts.js';
import {
  activityOf,
  callOf,
  fileOf,
  filesIn,
  outputOf,
  parseJson,
  recordAt,
  replyTextOf,
} from '../shared/ag-ui-wire/content.js';
import { projectInterrupted, type InterruptedState } from '../shared/ag-ui-wire/requests.js';
import { endingOfFinishReason } from '../shared/finish-reasons.js';
import { withMentions } from '../shared/mentions.js';
import { draftParts } from '../shared/projection.js';
import { readTanStackInterrupt } from './answers.js';
import { hasCallIn, recordsOf, subagentRecordsOf, subagentsIn } from './subagents.js';

const SUBAGENT_STATES: Record<SubagentHandle['status'], ActivityState> = {
  running: 'running',
  suspended: 'pending',
  finished: 'complete',
  error: 'error',
};

function errorOf(output: unknown): string {
  const error = isRecord(output) ? output.error : output;
  return typeof error === 'string' && error ? error : 'The tool failed.';
}

/** A part can stay at `approval-requested` after its interrupt is gone, so only interrupts make a call pending. */
function toolOf(part: ToolCallPart, result: ToolResultPart | undefined): ToolPart {
  const approved = result?.outcome === 'denied' ? false : part.approval?.approved;
  const output: unknown = part.output;
  const call: ToolPart = {
    ...callOf(part.id, part.name, part.arguments),
    ...(approved !== undefined && {
      approval: { id: part.approval?.id ?? part.id, state: approved ? 'approved' : 'denied' },
    }),
  };
  if (result?.outcome === 'cancelled') return { ...call, state: 'cancelled' };
  if (part.state === 'error' || result?.state === 'error')
    return { ...call, state: 'error', error: result?.error ?? errorOf(output ?? parseJson(result?.content)) };
  if (part.state === 'complete' || result?.state === 'complete') {
    const isList = Array.isArray(result?.content);
    return { ...call, state: 'output', output: (isList ? undefined : output) ?? outputOf(result?.content) };
  }
  return part.state === 'awaiting-input' ? { ...call, state: 'input-streaming' } : call;
}

/** What a search that the provider ran has found. */
function sourcesOf(call: ToolCallPart): SourcePart[] {
  return [recordAt(call, 'metadata').sources].flat().flatMap((source) => {
    const { url, title } = recordAt(source);
    return typeof url === 'string' ? { type: 'source', id: url, url, ...(typeof title === 'string' && { title }) } : [];
  });
}

/** A result whose call is in an earlier message. */
function resultOf({ toolCallId, state, outcome, content, error }: ToolResultPart): PartDraft[] {
  const result = { type: 'tool-result', toolCallId } as const;
  if (outcome === 'denied' || outcome === 'cancelled') return [{ ...result, state: 'cancelled' }];
  if (state === 'error') return [{ ...result, state, error: error ?? errorOf(parseJson(content)) }];
  return state === 'complete' ? [{ ...result, state: 'output', output: outputOf(content) }] : [];
}

function withSubagents(call: ToolPart, subagents: readonly SubagentHandle[]): ToolDraft {
  const started = subagents.filter(({ parentToolCallId }) => parentToolCallId === call.toolCallId);
  return started.length ? { ...call, subagent: { name: started[0]!.name, natives: started.flatMap(recordsOf) } } : call;
}

/** What a subagent that no call started says and does follows its activity. The prompt that it was given is not the reader's. */
function subagentOf({ id, name, status, messages }: SubagentHandle): PartDraft[] {
  return [
    { type: 'activity', id, label: name, state: SUBAGENT_STATES[status] },
    ...messages.flatMap((message) => (message.role === 'user' || message.role === 'system' ? [] : partsOf(message))),
  ];
}

function partsOf({ role, parts }: Pick<UIMessage, 'role' | 'parts'>): PartDraft[] {
  const calls = new Set(parts.flatMap((part) => (part?.type === 'tool-call' ? part.id : [])));
  const results = new Map(parts.flatMap((part) => (part?.type === 'tool-result' ? [[part.toolCallId, part]] : [])));
  const subagents = subagentsIn(parts);
  const listed = new Set<string>();
  const isUnlisted = ({ id }: SourcePart) => !listed.has(id) && !!listed.add(id);
  return draftParts(parts, (part): PartDraft | PartDraft[] => {
    switch (part.type) {
      case 'text':
        return role === 'assistant' ? replyTextOf(part.content) : { type: 'text', text: part.content };
      case 'thinking':
        return { type: 'reasoning', text: part.content, streaming: part === parts.at(-1) };
      case 'image':
      case 'audio':
      case 'video':
      case 'document':
        return fileOf(part);
      case 'tool-call':
        return [withSubagents(toolOf(part, results.get(part.id)), subagents), ...sourcesOf(part).filter(isUnlisted)];
      case 'tool-result':
        return [...(calls.has(part.toolCallId) ? [] : resultOf(part)), ...filesIn(part.content)];
      case 'activity':
        return activityOf(part.activityType, part.content);
      case 'structured-output':
        if (part.status === 'error') return { type: 'error', message: part.errorMessage ?? 'The output is not valid.' };
        return { type: 'data', name: part.type, data: part.status === 'complete' ? part.data : part.partial };
      case 'ui-resource':
        return { type: 'data', name: part.type, data: part };
      case 'subagent':
        return hasCallIn(parts, part.subagent) ? [] : subagentOf(part.subagent);
      default:
        return { type: 'unknown', raw: part };
    }
  });
}

/** What the SDK says about a message or an event. */
export function reportOf(holder: { readonly metadata?: unknown } | undefined): Readonly<Record<string, unknown>> {
  return recordAt(holder?.metadata, 'tanstack');
}

function draft(message: UIMessage): MessageDraft | undefined {
  const { id, role, parts, createdAt, metadata } = message;
  // The client adds an empty reply to every run that fails.
  if (role === 'assistant' && parts?.length === 0) return undefined;
  const { stopReason, finishReason } = reportOf(message);
  const ending = endingOfFinishReason(finishReason) ?? (stopReason === 'error' ? 'failed' : undefined);
  return {
    id,
    actor: role === 'activity' ? 'assistant' : role,
    parts: role === 'user' ? withMentions(partsOf(message), metadata) : partsOf(message),
    ...(ending && { ending }),
    ...(createdAt && { createdAt }),
    ...(metadata && { metadata }),
  };
}

export const projection = { draft, subagentsShareThread: true, subagentRecordsOf };

/** A client's messages and open interrupts as Ghost's messages. It keeps no state between calls. */
export function projectTanStack(
  state: InterruptedState<UIMessage>,
  options?: ProjectionOptions<UIMessage>,
): readonly ChatMessage[] {
  return projectInterrupted({ projection, read: readTanStackInterrupt }, state, options);
}
