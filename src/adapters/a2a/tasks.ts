import { ListTasksRequest, TaskState, type Message, type StreamResponse, type Task } from '@a2a-js/sdk';
import type { Client } from '@a2a-js/sdk/client';
import { mergeDeltas } from '../../../runtime/conversation/bursts.js';
import { isRecord } from '../../../runtime/equal.js';
import { isAsking, isFinal, joinText, statusOf, type A2aReducer } from './reducer.js';

const POLL_INTERVAL = 1000;
const RECENT_TASKS = 20;
const METHOD_NOT_FOUND = -32601;

/** Each of the SDK's entry points has its own copy of the error classes, so `instanceof` cannot tell them. */
export const isNamed = (error: unknown, name: string) => isRecord(error) && error.name === name;

/** Yields pages of tasks, newest first. An agent that cannot list them, as before protocol 1.0, yields none. */
async function* listTasks(client: Client, filter: object, signal: AbortSignal): AsyncGenerator<Task[]> {
  let pageToken = '';
  try {
    do {
      const page = await client.listTasks(ListTasksRequest.fromJSON({ ...filter, pageToken }), { signal });
      yield page.tasks;
      pageToken = page.tasks.length ? page.nextPageToken : '';
    } while (pageToken);
  } catch (error) {
    const missing = isRecord(error) && error.envelopeCode === METHOD_NOT_FOUND;
    if (!missing && !isNamed(error, 'UnsupportedOperationError')) throw error;
  }
}

/** Reads the context's tasks, back to those that are known to have ended. */
export async function loadTasks({ client, reducer, signal }: TaskWatch, contextId: string): Promise<void> {
  const tasks: Task[] = [];
  for await (const page of listTasks(client, { contextId, pageSize: 100, includeArtifacts: true }, signal)) {
    const open = page.filter(({ id }) => !reducer.hasEnded(id));
    tasks.push(...open.filter((task) => task.contextId === contextId));
    if (open.length < page.length) break;
  }
  tasks.reverse().forEach(reducer.applyTask);
}

/** The context of the recent task that this message began, or an empty string. */
export async function findContext(client: Client, { messageId }: Message, signal: AbortSignal): Promise<string> {
  for await (const page of listTasks(client, { pageSize: RECENT_TASKS }, signal)) {
    return page.find(({ history }) => history.some((message) => message.messageId === messageId))?.contextId ?? '';
  }
  return '';
}

function merge({ payload: earlier }: StreamResponse, { payload: later }: StreamResponse): StreamResponse | undefined {
  if (earlier?.$case !== 'artifactUpdate' || later?.$case !== 'artifactUpdate') return undefined;
  const [first, next] = [earlier.value.artifact, later.value.artifact];
  const continues = later.value.append && earlier.value.taskId === later.value.taskId;
  if (!continues || !first || !next || first.artifactId !== next.artifactId) return undefined;
  const artifact = {
    ...first,
    metadata: next.metadata ?? first.metadata,
    parts: joinText([...first.parts, ...next.parts]),
  };
  return { payload: { ...earlier, value: { ...earlier.value, artifact } } };
}

/** Hands on as one the chunks of an artifact that have arrived together. */
export function mergeChunks(responses: AsyncIterable<StreamResponse>): AsyncIterable<StreamResponse> {
  return mergeDeltas(responses, { merge });
}

/** Whether the newest task can change without the user's doing. A sign-in happens outside the chat. */
export function isUnderWay({ latest }: A2aReducer): boolean {
  const reply = latest();
  return !!reply && !isFinal(reply) && !isAsking(reply);
}

export interface TaskWatch {
  readonly client: Client;
  readonly reducer: A2aReducer;
  readonly signal: AbortSignal;
  readonly updated: () => void;
}

async function resubscribe({ client, reducer, signal, updated }: TaskWatch, id: string): Promise<void> {
  for await (const response of mergeChunks(client.resubscribeTask({ id, tenant: '' }, { signal }))) {
    signal.throwIfAborted();
    const update = response.payload?.$case === 'statusUpdate' ? response.payload.value : undefined;
    if (update && update.status?.state !== TaskState.TASK_STATE_WORKING) {
      // With no cursor, the opening snapshot and the first chunks can overlap. The stored task is exact.
      const task = await client.getTask({ id, tenant: '' }, { signal });
      if (task.status?.state === update.status?.state) reducer.applyTask(task);
    }
    reducer.apply(response);
    updated();
    if (!isUnderWay(reducer)) return;
  }
}

/** A task that the agent has forgotten, as after a restart, will never finish. */
async function fetchTask({ client, signal }: TaskWatch, id: string): Promise<Task> {
  return client.getTask({ id, tenant: '' }, { signal }).catch((error: unknown) => {
    if (!isNamed(error, 'TaskNotFoundError')) throw error;
    const status = statusOf(TaskState.TASK_STATE_FAILED);
    return { id, status, contextId: '', history: [], artifacts: [], metadata: undefined };
  });
}

/** Brings the newest task up to date, and follows it while it is under way. */
export async function watchTask(watch: TaskWatch): Promise<void> {
  const { reducer, signal, updated } = watch;
  const reply = reducer.latest();
  if (!reply || isFinal(reply)) return updated();
  if (isUnderWay(reducer)) {
    let streamed = false;
    const received = () => {
      streamed = true;
      updated();
    };
    try {
      return await resubscribe({ ...watch, updated: received }, reply.taskId);
    } catch (error) {
      // A finished task refuses a subscription, as does an agent that does not stream.
      if (streamed) throw error;
    }
  }
  for (;;) {
    reducer.applyTask(await fetchTask(watch, reply.taskId));
    updated();
    if (!isUnderWay(reducer)) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
    signal.throwIfAborted();
  }
}
