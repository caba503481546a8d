import {
  Role,
  TaskState,
  type Artifact,
  type Message,
  type Part,
  type StreamResponse,
  type Task,
  type TaskStatus,
} from '@a2a-js/sdk';
import { isThought, withReportOf } from './adk.js';
import { joinTokens, tokensBefore } from './tokens.js';

/** What the agent did in one task between two of the user's messages. */
export interface A2aReply {
  readonly id: string;
  readonly taskId: string;
  readonly items: readonly (Message | Artifact)[];
  readonly status: TaskStatus;
  /** How many questions the task has asked so far. */
  readonly questions: number;
  /** The message that the task accepted next. */
  readonly answer?: Message;
}

/** A message from the user, a reply that needed no task, or a task's reply. */
export type A2aRecord = Message | A2aReply;

export interface A2aReducer {
  /** Records are immutable; the list is changed in place. */
  readonly records: readonly A2aRecord[];
  /** `sent` is the message that this response acknowledges. */
  readonly apply: (response: StreamResponse, sent?: Message) => void;
  readonly applyTask: (task: Task) => void;
  /** The reply of the newest turn, if that turn has a task. */
  readonly latest: () => A2aReply | undefined;
  /** Whether this message of the user's is among the records. */
  readonly has: (message: Message) => boolean;
  readonly hasEnded: (taskId: string) => boolean;
}

export const isMessage = (value: object): value is Message => 'messageId' in value;
export const idOf = (item: Message | Artifact) => (isMessage(item) ? item.messageId : item.artifactId);
const keyOf = (item: Message | Artifact) => `${isMessage(item)}:${idOf(item)}`;

/** States from which a task never returns. */
const FINAL = [
  TaskState.TASK_STATE_COMPLETED,
  TaskState.TASK_STATE_FAILED,
  TaskState.TASK_STATE_CANCELED,
  TaskState.TASK_STATE_REJECTED,
];
const PAUSED = [TaskState.TASK_STATE_INPUT_REQUIRED, TaskState.TASK_STATE_AUTH_REQUIRED];
export const isFinal = ({ status }: A2aReply) => FINAL.includes(status.state);
export const isAsking = (reply: A2aReply) =>
  reply.status.state === TaskState.TASK_STATE_INPUT_REQUIRED && !reply.answer;
const isPaused = ({ status }: A2aReply) => PAUSED.includes(status.state);
export const isWorking = (reply: A2aReply) => !isFinal(reply) && !isPaused(reply);

export const statusOf = (state: TaskState): TaskStatus => ({ state, message: undefined, timestamp: undefined });

const sameStatus = (a: TaskStatus, b: TaskStatus) =>
  a.state === b.state && a.timestamp === b.timestamp && a.message?.messageId === b.message?.messageId;

export function saidTextOf(message: Message | undefined): string {
  return (message?.parts ?? [])
    .flatMap((part) => (part?.content?.$case === 'text' && !isThought(part) ? part.content.value : []))
    .join('\n');
}

/** Streamed chunks stay separate parts on the wire and on the server. */
export function joinText(parts: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.content?.$case === 'text' && part.content?.$case === 'text' && isThought(last) === isThought(part))
      joined[joined.length - 1] = {
        ...last,
        content: { $case: 'text', value: last.content.value + part.content.value },
      };
    else joined.push(part);
  }
  return joined;
}

interface TaskIndex {
  /** Where the task's replies stand among the records, oldest first. */
  readonly replies: number[];
  /** Which reply holds each message and artifact. */
  readonly holders: Map<string, number>;
  /** By the agent's ID for them, its messages. There are several if it has used one ID for different words. */
  readonly namesakes: Map<string, Message[]>;
  /** The IDs of the messages that were joined into one text. Each snapshot lists them again. */
  readonly tokenIds: Set<string>;
}

export function createA2aReducer(): A2aReducer {
  const records: A2aRecord[] = [];
  const tasks = new Map<string, TaskIndex>();
  const messageIds = new Set<string>();

  const replyAt = (index: number) => records[index] as A2aReply;
  const update = (index: number, change: Partial<A2aReply>) => (records[index] = { ...replyAt(index), ...change });

  function taskIndex(taskId: string): TaskIndex {
    if (!tasks.has(taskId))
      tasks.set(taskId, { replies: [], holders: new Map(), namesakes: new Map(), tokenIds: new Set() });
    return tasks.get(taskId)!;
  }

  /** The task's reply that is being written, which is a new one after each of the user's messages. */
  function openReply(taskId: string): number {
    const { replies } = taskIndex(taskId);
    const last = replies.at(-1);
    if (last !== undefined && !replyAt(last).answer) return last;
    const id = replies.length ? `${taskId}:${replies.length}` : taskId;
    const questions = last === undefined ? 0 : replyAt(last).questions;
    replies.push(records.length);
    return records.push({ id, taskId, items: [], questions, status: statusOf(TaskState.TASK_STATE_SUBMITTED) }) - 1;
  }

  function setItem(taskId: string, item: Message | Artifact, append = false): void {
    const { holders } = taskIndex(taskId);
    const key = keyOf(item);
    const index = holders.get(key) ?? openReply(taskId);
    holders.set(key, index);
    const { items } = replyAt(index);
    const position = items.findLastIndex((old) => isMessage(old) === isMessage(item) && idOf(old) === idOf(item));
    const old = append ? items[position] : undefined;
    const content = isMessage(item)
      ? item
      : { ...(old ?? item), parts: joinText([...(old?.parts ?? []), ...item.parts]) };
    const next = { ...content, metadata: item.metadata ?? items[position]?.metadata };
    update(index, { items: position < 0 ? [...items, next] : items.with(position, next) });
  }

  /** Takes a message that the agent sent while it worked, which may be one more token of a text. */
  function addProgress(taskId: string, message: Message): void {
    const { holders, tokenIds } = taskIndex(taskId);
    if (tokenIds.has(message.messageId)) return;
    if (holders.has(keyOf(message))) return setItem(taskId, message);
    const index = openReply(taskId);
    const { items } = replyAt(index);
    const earlier = tokensBefore(message, items);
    if (!earlier.length) return setItem(taskId, message);
    const tokens = [...earlier, message];
    for (const { messageId } of tokens) tokenIds.add(messageId);
    update(index, { items: [...items.slice(0, -earlier.length), joinTokens(tokens)] });
  }

  /** A message comes again in each snapshot, or longer. Other words under the same ID get an ID of their own. */
  function withOwnId(taskId: string, message: Message): Message {
    const { namesakes } = taskIndex(taskId);
    const known = namesakes.get(message.messageId) ?? [];
    namesakes.set(message.messageId, known);
    const text = saidTextOf(message);
    const found = known.findLastIndex(
      (other) => text.startsWith(saidTextOf(other)) || saidTextOf(other).startsWith(text),
    );
    const index = found < 0 ? known.length : found;
    if (saidTextOf(known[index]).length > text.length) return known[index]!;
    return (known[index] = index ? { ...message, messageId: `${message.messageId}~${index}` } : message);
  }

  function addMessage(message: Message, taskId: string | undefined): void {
    const isUsers = message.role === Role.ROLE_USER;
    if (taskId && !isUsers) return addProgress(taskId, withOwnId(taskId, message));
    if (messageIds.has(message.messageId)) {
      // A reply that needs no task comes only once, so this is another one.
      if (!isUsers) records.push({ ...message, messageId: `${message.messageId}~${records.length}` });
      return;
    }
    messageIds.add(message.messageId);
    const last = taskId ? taskIndex(taskId).replies.at(-1) : undefined;
    if (last !== undefined && !replyAt(last).answer) update(last, { answer: message });
    records.push(message);
  }

  function withOwnMessage(
    taskId: string,
    status: TaskStatus | undefined,
    report?: Message['metadata'],
  ): TaskStatus | undefined {
    return status?.message?.role === Role.ROLE_AGENT
      ? { ...status, message: withReportOf(report, withOwnId(taskId, status.message)) }
      : status;
  }

  function setStatus(taskId: string, status: TaskStatus | undefined): void {
    const index = openReply(taskId);
    const reply = replyAt(index);
    // Two streams can report one task, and the slower one must not reopen it.
    if (!status || isFinal(reply)) return;
    const asks = status.state === TaskState.TASK_STATE_INPUT_REQUIRED && !sameStatus(status, reply.status);
    update(index, { status, questions: reply.questions + (asks ? 1 : 0) });
    const { message, state } = status;
    if (!message || taskIndex(taskId).tokenIds.has(message.messageId)) return;
    if (message.role !== Role.ROLE_AGENT) addMessage(message, taskId);
    else if (state === TaskState.TASK_STATE_WORKING) addProgress(taskId, message);
    else setItem(taskId, message);
  }

  /** A snapshot taken just after an answer still has the status that asked the question. */
  function isAnswered(taskId: string, status: TaskStatus): boolean {
    const { replies } = taskIndex(taskId);
    const index = replies.findLast((at) => replyAt(at).answer);
    if (index === undefined || !PAUSED.includes(status.state)) return false;
    const asker = replyAt(index);
    if (isPaused(asker)) return sameStatus(asker.status, status);
    return asker.items.some((item) => idOf(item) === status.message?.messageId);
  }

  function applyTask({ id, history, artifacts, status }: Task): void {
    // The server does not say when an artifact was made. It usually comes before the closing words.
    const closing = history.at(-1)?.messageId === status?.message?.messageId ? history.at(-1) : undefined;
    for (const message of history) if (message !== closing || message.role === Role.ROLE_USER) addMessage(message, id);
    for (const artifact of artifacts) setItem(id, artifact);
    const own = withOwnMessage(id, status);
    setStatus(id, own && isAnswered(id, own) ? undefined : own);
  }

  function apply({ payload }: StreamResponse, sent?: Message): void {
    if (sent) addMessage(sent, sent.taskId);
    switch (payload?.$case) {
      case 'task':
        return applyTask(payload.value);
      case 'message':
        return addMessage(payload.value, sent ? undefined : latest()?.taskId);
      case 'statusUpdate': {
        const { taskId, status, metadata } = payload.value;
        return setStatus(taskId, withOwnMessage(taskId, status, metadata));
      }
      case 'artifactUpdate': {
        const { taskId, artifact, append } = payload.value;
        // The snapshot that ended the task already holds the chunks that were still on their way.
        if (artifact && !isFinal(replyAt(openReply(taskId)))) setItem(taskId, artifact, append);
      }
    }
  }

  function latest(): A2aReply | undefined {
    const last = records.at(-1);
    return last && !isMessage(last) ? last : undefined;
  }

  function hasEnded(taskId: string): boolean {
    const last = tasks.get(taskId)?.replies.at(-1);
    return last !== undefined && isFinal(replyAt(last));
  }

  return { records, apply, applyTask, latest, hasEnded, has: ({ messageId }) => messageIds.has(messageId) };
}
