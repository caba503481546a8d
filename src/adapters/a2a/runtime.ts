import { Message, Part, Role, SendMessageRequest, type StreamResponse } from '@a2a-js/sdk';
import type { Client } from '@a2a-js/sdk/client';
import { createId } from '../../../runtime/id.js';
import type { InputAnswer } from '../../../runtime/model/commands.js';
import type { AddressedFile } from '../shared/attachments.js';
import type { HttpOptions } from '../shared/http.js';
import { answerText } from '../shared/open-requests.js';
import type { FileOptions, RemoteOptions } from '../shared/options.js';
import {
  createRemoteRuntime,
  type RemoteBackend,
  type RemoteRuntime,
  type RemoteThread,
} from '../shared/remote-runtime.js';
import { connectA2a } from './client.js';
import { definition, failureIn } from './projection.js';
import { createA2aReducer, isAsking, isFinal, isMessage, isWorking, type A2aRecord } from './reducer.js';
import { isNamed, isUnderWay, listTasks, watchTask } from './tasks.js';

export type A2aRuntimeOptions = RemoteOptions<A2aRecord> &
  HttpOptions &
  FileOptions &
  (
    | {
        /** The agent's base address, or that of its card if it ends in `.json`. */
        readonly url: string;
        readonly client?: undefined;
      }
    | { readonly client: Client; readonly url?: undefined }
  );

interface A2aExtras {
  /** The SDK's client, which exists once the agent card has been read. */
  readonly getClient: () => Promise<Client>;
}

export type A2aRuntime = RemoteRuntime & A2aExtras;

interface Content {
  readonly parts: Part[];
  /** The task whose question this answers. */
  readonly taskId?: string;
}

function contentOf(text: string, files: readonly AddressedFile[] = []): Content {
  const attached = files.map(({ url, name, mediaType }) => ({ url, mediaType, filename: name }));
  return { parts: [...(text ? [{ text }] : []), ...attached].map((part) => Part.fromJSON(part)) };
}

function createBackend(
  options: A2aRuntimeOptions,
  thread: RemoteThread<Content>,
): RemoteBackend<A2aRecord, Content, A2aExtras> {
  const reducer = createA2aReducer();
  const { records, latest } = reducer;
  let client = options.client;
  let historyLoaded = !options.threadId;
  /** Shown at once, and taken back unless the agent acknowledges it. */
  let outgoing: Message | undefined;

  const getClient = async (signal = thread.signal) => (client ??= await connectA2a(options.url!, options, signal));

  async function follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    const client = await getClient(signal);
    if (!historyLoaded) (await listTasks(client, thread.id()!, signal)).forEach(reducer.applyTask);
    historyLoaded = true;
    const updated = () => {
      caughtUp();
      thread.changed();
    };
    await watchTask({ client, reducer, signal, updated });
  }

  function receive(response: StreamResponse, message: Message): void {
    const first = outgoing === message;
    if (first) outgoing = undefined;
    reducer.apply(response, first ? message : undefined);
    thread.assignId(response.payload?.value.contextId ?? '');
  }

  async function exchange(message: Message, signal: AbortSignal, caughtUp: () => void): Promise<void> {
    const client = await getClient(signal);
    // An agent that does not stream then returns its task at once, so that it can be shown and stopped.
    const request = { ...SendMessageRequest.fromJSON({ configuration: { returnImmediately: true } }), message };
    let responses = 0;
    for await (const response of client.sendMessageStream(request, { signal })) {
      responses++;
      receive(response, message);
      caughtUp();
      thread.changed();
      if (!isUnderWay(reducer)) return;
    }
    if (responses === 1) await watchTask({ client, reducer, signal, updated: thread.changed });
  }

  async function send({ parts, taskId }: Content, signal: AbortSignal): Promise<void> {
    const reply = latest();
    // What the user types while the agent waits for an answer is that answer.
    taskId ??= reply && isAsking(reply) ? reply.taskId : undefined;
    const address = { messageId: createId(), role: Role.ROLE_USER, contextId: thread.id(), taskId };
    const message = (outgoing = { ...Message.fromJSON(address), parts });
    const takeBack = () => {
      if (outgoing === message) outgoing = undefined;
    };
    signal.addEventListener('abort', takeBack);
    thread.changed();
    try {
      await thread.link.replace((signal, caughtUp) => exchange(message, signal, caughtUp), signal);
    } catch (error) {
      takeBack();
      // If the task has ended meanwhile, the next message must not go to it again.
      if (taskId) thread.link.refresh().catch(() => {});
      throw error;
    } finally {
      signal.removeEventListener('abort', takeBack);
    }
  }

  async function stop(): Promise<void> {
    const reply = latest();
    if (!reply || isFinal(reply)) return;
    try {
      const request = { id: reply.taskId, tenant: '', metadata: undefined };
      reducer.applyTask(await (await getClient()).cancelTask(request, { signal: thread.signal }));
      thread.changed();
    } catch (error) {
      if (!isNamed(error, 'TaskNotCancelableError') && !isNamed(error, 'TaskNotFoundError')) throw error;
      await thread.link.refresh();
      // A task that ended by itself needs no stopping. One that goes on has refused.
      if (!isFinal(latest() ?? reply)) throw error;
    }
  }

  function answer({ requestId: taskId, values }: InputAnswer): Promise<void> | undefined {
    if (!records.some((record) => !isMessage(record) && record.taskId === taskId && isAsking(record))) return;
    return thread.submit({ ...contentOf(answerText(values)), taskId });
  }

  return {
    read() {
      const reply = latest();
      const running = !!reply && isWorking(reply);
      return {
        records: outgoing ? [...records, outgoing] : records,
        running,
        failure: reply && failureIn(reply),
        runId: reply?.taskId,
        openMessageId: running ? reply.id : undefined,
      };
    },
    expectsMore: () => isUnderWay(reducer),
    isPaused: () => !!latest() && !isFinal(latest()!),
    lastContent() {
      // An answer means nothing without its task, so a failed task starts again from its first message.
      const first = records.findIndex((record) => !isMessage(record) && record.taskId === latest()?.taskId);
      const prompt = records[first - 1];
      return prompt && isMessage(prompt) && prompt.role === Role.ROLE_USER ? { parts: prompt.parts } : undefined;
    },
    inlineFiles: options.inlineFiles,
    extras: { getClient: () => getClient() },
    follow,
    contentOf,
    send,
    stop,
    answer,
  };
}

/** Connects one A2A context. */
export function createA2aRuntime(options: A2aRuntimeOptions): A2aRuntime {
  return createRemoteRuntime(options, definition, (thread: RemoteThread<Content>) => createBackend(options, thread));
}
