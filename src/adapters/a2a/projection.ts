import { Role, TaskState, type Artifact, type Message, type Part } from '@a2a-js/sdk';
import type { MessageDraft } from '../../../runtime/adapter/draft.js';
import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import { dataUrl } from '../../../runtime/conversation/files.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { MessageStatus } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { draftParts, pureProjection } from '../shared/projection.js';
import { replyTextParts, saysNothing } from '../shared/server.js';
import { withoutThoughts } from '../shared/think-tags.js';
import { idOf, isMessage, isWorking, textOf, type A2aRecord, type A2aReply } from './reducer.js';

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

function partsOf(item: Message | Artifact, streaming = false): ChatPart[] {
  const id = idOf(item);
  const name = isMessage(item) ? undefined : item.name;
  const isUsers = isMessage(item) && item.role === Role.ROLE_USER;
  return draftParts(item.parts, (native, index) => {
    const part = partOf(native, index ? `${id}:${index}` : id, name);
    return part.type === 'text' && !isUsers ? replyTextParts(part, streaming) : part;
  });
}

export function failureIn({ status }: A2aReply): ChatFailure | undefined {
  const said = withoutThoughts(textOf(status.message));
  if (status.state === TaskState.TASK_STATE_FAILED) return { code: 'failed', message: said || 'The task failed.' };
  if (status.state !== TaskState.TASK_STATE_REJECTED) return undefined;
  return { code: 'rejected', message: said || 'The agent declined the task.' };
}

/** The part that stands for a state which needs the reader's attention. It takes over the status message's text. */
function noticeOf(reply: A2aReply): ChatPart | undefined {
  const { status, answer, taskId, questions } = reply;
  const id = 'status';
  const said = withoutThoughts(textOf(status.message));
  if (status.state === TaskState.TASK_STATE_AUTH_REQUIRED)
    return { type: 'error', id, code: 'auth-required', message: said || 'The agent needs you to sign in.' };
  if (status.state !== TaskState.TASK_STATE_INPUT_REQUIRED) {
    const failure = failureIn(reply);
    return failure && { type: 'error', id, ...failure };
  }
  const prompt = said || 'The agent needs more information.';
  // The answer follows as the user's own message, so the request does not repeat it.
  return {
    type: 'input-request',
    id,
    requestId: taskId,
    revision: questions - 1,
    prompt,
    state: answer ? 'answered' : 'pending',
  };
}

function messageStatus(reply: A2aReply): MessageStatus {
  if (reply.answer) return 'complete';
  if (reply.status.state === TaskState.TASK_STATE_CANCELED) return 'stopped';
  if (reply.status.state === TaskState.TASK_STATE_SUBMITTED && !reply.items.length) return 'queued';
  return failureIn(reply) ? 'error' : isWorking(reply) ? 'streaming' : 'complete';
}

function draft(record: A2aRecord): MessageDraft {
  if (isMessage(record)) {
    const actor = record.role === Role.ROLE_USER ? 'user' : 'assistant';
    const parts = partsOf(record);
    const ending = actor === 'assistant' && saysNothing(parts) ? 'empty' : undefined;
    return { id: record.messageId, actor, status: 'complete', ending, parts, metadata: record.metadata };
  }
  const { id, taskId, items, status } = record;
  const notice = noticeOf(record);
  const parts = draftParts(items, (item) => {
    const inNotice = notice && isMessage(item) && item.messageId === status.message?.messageId;
    return partsOf(item, isWorking(record)).filter(({ type }) => !inNotice || type !== 'text');
  });
  return {
    id,
    actor: 'assistant',
    status: messageStatus(record),
    ending: status.state === TaskState.TASK_STATE_COMPLETED && saysNothing(parts) ? 'empty' : undefined,
    parts: notice ? [...parts, notice] : parts,
    metadata: { taskId, state: TaskState[status.state] },
  };
}

export const definition: ProjectorDefinition<A2aRecord> = {
  draft,
  idOf: (record) => (isMessage(record) ? record.messageId : record.id),
};

/** Projects the records of `createA2aReducer`. */
export const projectA2a = /* @__PURE__ */ pureProjection(definition);
