import { Role, TaskState, type Artifact, type Message, type Part } from '@a2a-js/sdk';
import type { MessageDraft, PartDraft } from '../../../runtime/adapter/draft.js';
import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import { addUsage } from '../../../runtime/adapter/usage.js';
import { dataUrl } from '../../../runtime/conversation/files.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { MessageStatus } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { withMentions } from '../shared/mentions.js';
import { draftParts, pureProjection } from '../shared/projection.js';
import { saysNothing } from '../shared/server.js';
import { replyTextParts, withoutThoughts } from '../shared/think-tags.js';
import { callsToConfirm, isDecision, withCallsToConfirm } from './adk-confirmations.js';
import { isThought, sourcesIn, toolDraftOf, usageIn } from './adk.js';
import { markOf } from './marks.js';
import { idOf, isMessage, isWorking, saidTextOf, type A2aRecord, type A2aReply } from './reducer.js';
import { withoutRepeats, type DraftedItem } from './repeats.js';
import { interruptFields, interruptsIn, responseTextIn } from './strands.js';

function partOf(part: Part, id: string, name?: string): ChatPart {
  const { content, filename } = part;
  const mediaType = part.mediaType || 'application/octet-stream';
  const file = { type: 'file', id, mediaType, name: filename || name || undefined } as const;
  switch (content?.$case) {
    case 'text':
      return { type: 'text', id, text: content.value };
    case 'url':
      return { ...file, url: content.value };
    case 'raw':
      // Only where there is a Buffer can the SDK have made this part.
      return { ...file, url: dataUrl(mediaType, (content.value as NodeBuffer).toString('base64')) };
    case 'data':
      return { type: 'data', id, name: name || part.mediaType || 'data', data: content.value as unknown };
    default:
      return { type: 'unknown', id, raw: part };
  }
}

interface NodeBuffer {
  toString(encoding: 'base64'): string;
}

function partsOf(item: Message | Artifact, streaming = false): PartDraft[] {
  const name = isMessage(item) ? undefined : item.name;
  const isUsers = isMessage(item) && item.role === Role.ROLE_USER;
  return draftParts(item.parts, (native, index): PartDraft | PartDraft[] => {
    const id = index ? `${idOf(item)}:${index}` : idOf(item);
    const part = { ...partOf(native, id, name), ...(!isMessage(item) && markOf(item, index)) };
    if (isUsers) {
      if (isDecision(native)) return [];
      const text = responseTextIn(native);
      return text === undefined ? part : { type: 'text', id, text };
    }
    if (part.type !== 'text') return interruptsIn(native).length ? [] : (toolDraftOf(native, id) ?? part);
    return isThought(native) ? { type: 'reasoning', id, text: part.text } : replyTextParts(part, streaming);
  });
}

/** The parts and the tokens of what the agent has sent. */
function contentOf(items: readonly DraftedItem[]): Pick<MessageDraft, 'parts' | 'usage'> {
  const sources = new Map(items.flatMap(({ item }) => sourcesIn(item)).map((source) => [source.id, source]));
  const usage = items.map(({ item }) => usageIn(item)).reduce(addUsage, undefined);
  return { parts: [...items.flatMap(({ parts }) => parts), ...sources.values()], ...(usage && { usage }) };
}

export function failureIn({ status }: A2aReply): ChatFailure | undefined {
  const said = withoutThoughts(saidTextOf(status.message));
  if (status.state === TaskState.TASK_STATE_FAILED) return { code: 'failed', message: said || 'The task failed.' };
  if (status.state !== TaskState.TASK_STATE_REJECTED) return undefined;
  return { code: 'rejected', message: said || 'The agent declined the task.' };
}

/** The part that stands for a state which needs the reader's attention. It takes over the status message's text. */
function noticeOf(reply: A2aReply): ChatPart | undefined {
  const { status, answer, taskId, questions } = reply;
  const id = 'status';
  const said = withoutThoughts(saidTextOf(status.message));
  if (status.state === TaskState.TASK_STATE_AUTH_REQUIRED)
    return { type: 'error', id, code: 'auth-required', message: said || 'The agent needs you to sign in.' };
  if (status.state !== TaskState.TASK_STATE_INPUT_REQUIRED) {
    const failure = failureIn(reply);
    return failure && { type: 'error', id, ...failure };
  }
  const fields = interruptFields(status.message);
  const prompt = said || 'The agent needs more information.';
  // The answer follows as the user's own message, so the request does not repeat it.
  return {
    type: 'input-request',
    id,
    requestId: taskId,
    revision: questions - 1,
    prompt,
    ...(fields && { fields }),
    state: answer ? 'answered' : 'pending',
  };
}

function messageStatus(reply: A2aReply): MessageStatus {
  if (reply.answer) return 'complete';
  if (reply.status.state === TaskState.TASK_STATE_CANCELED) return 'stopped';
  if (reply.status.state === TaskState.TASK_STATE_SUBMITTED && !reply.items.length) return 'queued';
  return failureIn(reply) ? 'error' : isWorking(reply) ? 'streaming' : 'complete';
}

function draft(record: A2aRecord): MessageDraft | undefined {
  if (isMessage(record)) {
    const actor = record.role === Role.ROLE_USER ? 'user' : 'assistant';
    const content = contentOf([{ item: record, parts: withMentions(partsOf(record), record.metadata) }]);
    // A decision shows on its call.
    if (actor === 'user' && record.parts.some(isDecision) && !content.parts.length) return undefined;
    const ending = actor === 'assistant' && saysNothing(content.parts) ? 'empty' : undefined;
    return { id: record.messageId, actor, status: 'complete', ending, ...content, metadata: record.metadata };
  }
  const { id, taskId, items, status } = record;
  const calls = callsToConfirm(record);
  const notice = calls.length && status.state === TaskState.TASK_STATE_INPUT_REQUIRED ? undefined : noticeOf(record);
  const drafted = items.map((item): DraftedItem => {
    const inNotice = notice && isMessage(item) && item.messageId === status.message?.messageId;
    const parts = draftParts([item], () => partsOf(item, isWorking(record)));
    return { item, parts: inNotice ? parts.filter(({ type }) => type !== 'text') : parts };
  });
  const content = contentOf(withoutRepeats(drafted));
  const parts = withCallsToConfirm(content.parts, calls);
  return {
    id,
    actor: 'assistant',
    status: messageStatus(record),
    ending: status.state === TaskState.TASK_STATE_COMPLETED && saysNothing(parts) ? 'empty' : undefined,
    parts: notice ? [...parts, notice] : parts,
    ...(content.usage && { usage: content.usage }),
    metadata: { taskId, state: TaskState[status.state] },
  };
}

export const definition: ProjectorDefinition<A2aRecord> = {
  draft,
  approvalsExpire: true,
  idOf: (record) => (isMessage(record) ? record.messageId : record.id),
};

/** Projects the records of `createA2aReducer`. */
export const projectA2a = /* @__PURE__ */ pureProjection(definition);
