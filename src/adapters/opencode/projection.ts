import type { AssistantMessage, Part, QuestionInfo, ToolPart as NativeTool } from '@opencode-ai/sdk/v2/client';
import type { MessageDraft, PartDraft } from '../../../runtime/adapter/draft.js';
import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import { usageOf } from '../../../runtime/adapter/usage.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart, ToolApproval, ToolPart } from '../../../runtime/model/parts.js';
import { endingOfFinishReason } from '../shared/finish-reasons.js';
import { withMentions } from '../shared/mentions.js';
import { draftParts, pureProjection } from '../shared/projection.js';
import { saysNothing } from '../shared/server.js';
import { replyTextParts } from '../shared/think-tags.js';
import { isMarkedInText } from './mentions.js';
import { outsideMessageIn } from './outside.js';
import { questionPart } from './questions.js';
import {
  ENDING_OF_ERROR,
  explain,
  failureOfStep,
  isAbout,
  isFinished,
  isObsolete,
  isOpen,
  isQuestion,
  metadataOf,
  type AskedPermission,
  type AskedRequest,
  type OpenCodeRecord,
} from './records.js';
import { holdsCallOf } from './shared-calls.js';

// History keeps no permissions. These errors are all that tells a denied call from a failed one.
const DENIED_BY_USER = /^The user rejected permission to use this specific tool call(?:.*? feedback: (.*))?/s;
const DENIED_BY_RULE = /^The user has specified a rule which prevents/;

function approvalOf(
  { id, outcome, always, permission, patterns, metadata }: AskedPermission,
  toolName: string,
): ToolApproval {
  if (outcome) return { id, state: outcome === 'reject' ? 'denied' : 'approved' };
  const covers = always.map((pattern) => `${permission}: ${pattern}`);
  return {
    id,
    state: 'pending',
    // A call can ask for something beyond itself, such as a folder outside the project.
    ...(permission !== toolName && { reason: `${permission}: ${patterns.join(', ')}` }),
    ...(covers.length > 0 && { choices: [{ id: 'always', label: 'Always allow', covers }] }),
    ...(typeof metadata?.diff === 'string' && { patch: metadata.diff }),
  };
}

function callOf(part: NativeTool): ToolPart {
  const { id, callID, tool, state } = part;
  const call = { type: 'tool', id, toolCallId: callID, toolName: tool, input: state.input } as const;
  if (state.status === 'pending') return { ...call, state: 'input-streaming' };
  if (state.status === 'completed') {
    // A shell command counts as completed however it ended.
    const { exit } = metadataOf(part);
    if (typeof exit !== 'number' || exit === 0) return { ...call, state: 'output', output: state.output };
    return { ...call, state: 'error', error: `${state.output.trimEnd()}\nExit code ${exit}` };
  }
  if (state.status !== 'error') return { ...call, state: state.status };
  return metadataOf(part).interrupted
    ? { ...call, state: 'cancelled' }
    : { ...call, state: 'error', error: state.error };
}

function toolPart(record: OpenCodeRecord, part: NativeTool, request?: AskedRequest): ChatPart {
  if (request && isQuestion(request)) return { ...requestPart(record, request), id: part.id };
  const { answers } = metadataOf(part);
  if (part.tool === 'question' && Array.isArray(answers)) {
    const questions = part.state.input.questions as QuestionInfo[];
    const asked = { id: part.callID, sessionID: part.sessionID, questions, outcome: answers as string[][] };
    return { ...questionPart(asked, true), id: part.id };
  }

  const call = callOf(part);
  const denial = DENIED_BY_USER.exec(call.error ?? '');
  if (denial) return { ...call, approval: { id: request?.id ?? part.id, state: 'denied', reason: denial[1] } };
  if (DENIED_BY_RULE.test(call.error ?? ''))
    return { ...call, approval: { id: part.id, state: 'denied', automatic: true } };
  if (!request || (!request.outcome && isObsolete(record, request))) return call;
  return { ...call, approval: approvalOf(request, part.tool) };
}

/** A question, or a permission that belongs to no call in this thread, such as that of a subagent whose session cannot be read. */
function requestPart(record: OpenCodeRecord, request: AskedRequest): ChatPart {
  const { id, outcome } = request;
  const obsolete = isObsolete(record, request);
  if (isQuestion(request)) return { ...questionPart(request, obsolete), id };
  const { permission, patterns, metadata } = request;
  const call = { type: 'tool', id, toolCallId: id, toolName: permission, input: { ...metadata, patterns } } as const;
  if (obsolete && !outcome) return { ...call, state: 'cancelled' };
  return { ...call, state: 'input', approval: approvalOf(request, permission) };
}

/** Each request of a part that holds several calls shows by itself, with the part's result if that is known to be its own. */
function sharedCallParts(record: OpenCodeRecord, part: NativeTool, requests: readonly AskedRequest[]): ChatPart[] {
  const { state, output, error } = callOf(part);
  const hasRun = part.state.status === 'completed';
  const owner = hasRun && requests.find((it) => it.outcome && it.outcome !== 'reject' && holdsCallOf(part, it));
  const shown = requests.map((request) => {
    const asked = requestPart(record, request);
    return request === owner && asked.type === 'tool' ? { ...asked, state, output, error } : asked;
  });
  return hasRun && !owner && !requests.some(isQuestion) ? [...shown, callOf(part)] : shown;
}

function callParts(record: OpenCodeRecord, part: NativeTool): ChatPart[] {
  // A request can arrive before the call's arguments, and nobody should approve what they cannot see.
  const requests = (part.state.status !== 'pending' && record.requests?.filter((it) => isAbout(it, part))) || [];
  const isShared = requests.length > 0 && record.sharedCalls?.includes(part.callID);
  return isShared ? sharedCallParts(record, part, requests) : [toolPart(record, part, requests.at(-1))];
}

function withSubagent(shown: ChatPart, record: OpenCodeRecord, { id, state }: NativeTool): PartDraft {
  const natives = record.subagents?.get(id);
  if (!natives || shown.type !== 'tool' || shown.id !== id) return shown;
  const { subagent_type: name } = state.input;
  return { ...shown, subagent: { natives, ...(typeof name === 'string' && { name }) } };
}

function partsOf(record: OpenCodeRecord, part: Part): PartDraft | PartDraft[] {
  const { id } = part;
  if (isMarkedInText(part, record.parts)) return [];
  const done = (label: string): ChatPart => ({ type: 'activity', id, label, state: 'complete' });
  switch (part.type) {
    case 'text':
      if (part.synthetic || part.ignored || !part.text) return [];
      if (record.info.role === 'user')
        return withMentions<ChatPart>([{ type: 'text', id, text: part.text }], part.metadata);
      return replyTextParts({ type: 'text', id, text: part.text }, isOpen(record) && !isFinished(part));
    case 'reasoning':
      return { type: 'reasoning', id, text: part.text, streaming: !isFinished(part) };
    case 'file':
      return { type: 'file', id, url: part.url, mediaType: part.mime, name: part.filename };
    case 'tool': {
      const files = (part.state.status === 'completed' && part.state.attachments) || [];
      return [
        ...callParts(record, part).map((shown) => withSubagent(shown, record, part)),
        ...files.flatMap((file) => partsOf(record, file)),
      ];
    }
    case 'subtask':
      return done(part.description);
    case 'patch':
      return done(`Changed ${part.files.join(', ')}`);
    case 'compaction':
      return done('Summarized the earlier conversation');
    case 'retry':
      return done(`Retried: ${explain(part.error)}`);
    case 'agent':
      return { type: 'data', id, name: 'agent', data: { name: part.name } };
    case 'step-start':
    case 'step-finish':
    case 'snapshot':
      return [];
    default:
      return { type: 'unknown', id, raw: part };
  }
}

function endingOf(record: OpenCodeRecord, { error, finish }: AssistantMessage): ChatMessage['ending'] {
  if (error) return ENDING_OF_ERROR[error.name] ?? 'failed';
  if (record.abandoned || failureOfStep({ finish })) return 'failed';
  if (isOpen(record)) return undefined;
  // A stop between two attempts to call the model completes the message with no error and no reason to finish.
  return finish || record.parts.some((part) => part?.type === 'tool') ? endingOfFinishReason(finish) : 'stopped';
}

/** OpenCode counts cached input beside the input, and reasoning beside the output. It writes zeros until it knows. */
function usageIn({ tokens }: AssistantMessage): ChatMessage['usage'] {
  if (!tokens?.cache || !(tokens.input || tokens.output)) return undefined;
  const { input, output, reasoning, cache } = tokens;
  return usageOf({
    inputTokens: input + cache.read + cache.write,
    outputTokens: output + reasoning,
    reasoningTokens: reasoning,
    cachedInputTokens: cache.read,
  });
}

function draft(record: OpenCodeRecord): MessageDraft | undefined {
  const { info, retrying, requests = [] } = record;
  const parts = draftParts(record.parts, (part) => partsOf(record, part));
  const message = { id: info.id, parts, createdAt: new Date(info.time.created) };
  if (info.role === 'user') {
    const outside = outsideMessageIn(record.parts);
    if (outside) return outside;
    // OpenCode announces a message before its parts, and writes some of its own in the user's name.
    if (!parts.length) return undefined;
    const actor = record.parts.some((part) => part?.type === 'compaction') ? 'system' : 'user';
    return { ...message, actor, ...(record.isQueued && { status: 'queued' }) };
  }

  for (const request of requests) if (request.tool?.messageID !== info.id) parts.push(requestPart(record, request));
  if (retrying) parts.push({ type: 'activity', id: 'retrying', label: `Retrying: ${retrying}`, state: 'running' });
  const ending = endingOf(record, info);
  if (info.error && ending === 'failed')
    parts.push({ type: 'error', id: 'error', code: info.error.name, message: explain(info.error) });
  const usage = usageIn(info);
  const reply = { ...message, actor: 'assistant', ...(usage && { usage }) } as const;
  if (ending) return { ...reply, ending };
  if (isOpen(record)) return { ...reply, status: 'streaming' };
  if (!saysNothing(parts)) return { ...reply, status: 'complete' };
  return record.isLaterStep ? undefined : { ...reply, ending: 'empty' };
}

export const definition: ProjectorDefinition<OpenCodeRecord> = {
  draft,
  idOf: (record) => outsideMessageIn(record?.parts)?.id ?? record?.info?.id,
};

/** Projects one session's messages. What `session.messages` returns can be passed as it is. */
export const projectOpenCode = /* @__PURE__ */ pureProjection(definition);
