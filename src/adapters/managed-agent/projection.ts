import type { MessageDraft } from '../../../runtime/adapter/draft.js';
import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import { dataUrl } from '../../../runtime/conversation/files.js';
import type { ChatMessage, MessageStatus } from '../../../runtime/model/message.js';
import type { ChatPart, InputRequestPart, ToolApproval, ToolPart } from '../../../runtime/model/parts.js';
import { withoutNote } from '../shared/mentions.js';
import { draftParts, pureProjection } from '../shared/projection.js';
import { replyTextParts } from '../shared/think-tags.js';
import { isQuestion, isToolUse, type EventOf, type ToolResult, type ToolUse } from './events.js';
import { activityLabel, type ManagedAgentRecord } from './records.js';

type Block = EventOf<'user.message'>['content'][number];

function blockPart(block: Block): ChatPart {
  if (block.type === 'text') return { type: 'text', text: block.text };
  if (block.type !== 'image' && block.type !== 'document') return { type: 'unknown', raw: block };
  const { source } = block;
  const anyType = block.type === 'image' ? 'image/*' : 'application/octet-stream';
  const mediaType = 'media_type' in source ? source.media_type : anyType;
  const file = { type: 'file', mediaType, name: ('title' in block && block.title) || undefined } as const;
  if (source.type === 'base64') return { ...file, url: dataUrl(mediaType, source.data) };
  return source.type === 'url' ? { ...file, url: source.url } : file;
}

function resultText({ content }: ToolResult): string {
  return (content ?? []).flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
}

function approvalOf(call: ToolUse, { confirmation, result, outcome }: ManagedAgentRecord): ToolApproval | undefined {
  const { id, evaluated_permission: permission } = call;
  if (permission === 'allow' || permission === 'deny')
    return { id, state: permission === 'allow' ? 'approved' : 'denied', automatic: true };
  if (confirmation?.result === 'allow') return { id, state: 'approved' };
  if (confirmation) return { id, state: 'denied', reason: confirmation.deny_message ?? undefined };
  // An idle event that asks for it may never come. A call that the server has closed can no longer be decided.
  return permission === 'ask' && !result && !outcome ? { id, state: 'pending' } : undefined;
}

function toolPart(call: ToolUse, record: ManagedAgentRecord): ToolPart {
  const { result, outcome, confirmation } = record;
  const toolName = call.type === 'agent.mcp_tool_use' ? `${call.mcp_server_name}: ${call.name}` : call.name;
  const approval = approvalOf(call, record);
  const tool = { type: 'tool', id: call.id, toolCallId: call.id, toolName, input: call.input, approval } as const;
  if (result && !result.is_error) {
    const blocks = (result.content ?? []).filter(({ type }) => type !== 'image');
    return {
      ...tool,
      state: 'output',
      output: blocks.every(({ type }) => type === 'text') ? resultText(result) : blocks,
    };
  }
  const neverDecided = outcome && call.evaluated_permission === 'ask' && !confirmation;
  if (neverDecided || (result && outcome === 'stopped')) return { ...tool, state: 'cancelled' };
  return result
    ? { ...tool, state: 'error', error: resultText(result) || 'The tool failed.' }
    : { ...tool, state: 'input' };
}

/** The pictures and the search results that a tool gave, which show beside its call. */
function findingsOf({ event, result }: ManagedAgentRecord): ChatPart[] {
  if (result?.is_error) return [];
  return draftParts(result?.content ?? [], (block, index): ChatPart | ChatPart[] => {
    const id = `${event.id}:${index}`;
    if (block.type === 'image') return { ...blockPart(block), id };
    if (block.type !== 'search_result') return [];
    const url = /^https?:/i.test(block.source) ? block.source : undefined;
    return { type: 'source', id, url, title: block.title || block.source };
  });
}

/** A question is put to the reader only once the server is known to wait for its answer. */
function questionPart(call: ToolUse, record: ManagedAgentRecord): InputRequestPart | undefined {
  const { result, outcome, awaited } = record;
  const { question, options } = call.input;
  const cleared = call.evaluated_permission ? approvalOf(call, record)?.state === 'approved' : awaited;
  if (!isQuestion(call) || typeof question !== 'string' || !cleared) return undefined;
  const choices = Array.isArray(options) ? options.map((value) => ({ value: String(value) })) : [];
  const field = { name: 'answer', type: 'choice', options: choices, allowOther: true, required: true } as const;
  const request = { type: 'input-request', id: call.id, requestId: call.id, revision: 0, prompt: question } as const;
  const asked = choices.length ? { ...request, fields: [field] } : request;
  if (result && !result.is_error) return { ...asked, state: 'answered', values: { answer: resultText(result) } };
  return { ...asked, state: result || outcome ? 'cancelled' : 'pending' };
}

function partsOf(record: ManagedAgentRecord): ChatPart[] {
  const { event, failure } = record;
  const label = activityLabel(event);
  const parts: ChatPart[] = [];
  const replyParts = (block: Block) =>
    block.type === 'text' ? replyTextParts({ type: 'text', text: block.text }, !!record.preview) : blockPart(block);
  const promptPart = (block: Block): ChatPart =>
    block.type === 'text' ? { type: 'text', ...withoutNote(block.text) } : blockPart(block);
  if (event.type === 'user.message') parts.push(...draftParts(event.content, promptPart));
  else if (event.type === 'agent.message') parts.push(...draftParts(event.content, replyParts));
  else if (isToolUse(event)) parts.push(questionPart(event, record) ?? toolPart(event, record), ...findingsOf(record));
  else if (label) parts.push({ type: 'activity', id: event.id, label, state: 'complete' });
  else if (event.type === 'session.error')
    return [{ type: 'error', id: event.id, code: event.error.type, message: event.error.message }];
  return failure ? [...parts, { type: 'error', id: 'error', ...failure }] : parts;
}

function statusOf({ event, preview }: ManagedAgentRecord): MessageStatus | undefined {
  if (preview) return 'streaming';
  if (event.type === 'user.message') return event.processed_at ? 'complete' : 'queued';
  if (event.type === 'session.error' && !activityLabel(event)) return 'error';
  return event.type === 'agent.message' ? 'complete' : undefined;
}

const endingOf = ({ outcome }: ManagedAgentRecord): ChatMessage['ending'] => (outcome === 'error' ? 'failed' : outcome);

function draft(record: ManagedAgentRecord): MessageDraft {
  const { event, usage, unknownEvents = [] } = record;
  return {
    id: event.id,
    actor: event.type === 'user.message' ? 'user' : 'assistant',
    status: statusOf(record),
    ending: endingOf(record),
    ...(usage && { usage }),
    createdAt: event.processed_at || undefined,
    parts: [...partsOf(record), ...unknownEvents.map((raw): ChatPart => ({ type: 'unknown', id: raw.id, raw }))],
  };
}

export const definition: ProjectorDefinition<ManagedAgentRecord> = { draft, idOf: ({ event }) => event.id };

/** Projects the records of `createManagedAgentReducer`. */
export const projectManagedAgent = /* @__PURE__ */ pureProjection(definition);
