import { Message, Part, Role, SendMessageRequest } from '@a2a-js/sdk';
import { throwNotSent } from '../../../runtime/conversation/delivery.js';
import type { DriverRequest, MessageContent, ServerDriver, ServerHost } from '../../../runtime/conversation/driver.js';
import { deepEqual } from '../../../runtime/equal.js';
import { createId } from '../../../runtime/id.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import type { InputValues } from '../../../runtime/model/parts.js';
import { metadataField } from '../shared/mentions.js';
import { answerText } from '../shared/server.js';
import { callsToConfirm, decisionPart } from './adk-confirmations.js';
import { connectA2a } from './client.js';
import { definition, failureIn } from './projection.js';
import { createA2aReducer, isAsking, isFinal, isMessage, isWorking, type A2aRecord } from './reducer.js';
import { interruptResponses } from './strands.js';
import { findContext, isNamed, isUnderWay, loadTasks, mergeChunks, watchTask } from './tasks.js';
import type { A2aExtras, A2aRuntimeOptions } from './types.js';

function partsOf({ text, files }: MessageContent): Part[] {
  const attached = files.map(({ url, name, mediaType }) => ({ url, mediaType, filename: name }));
  return [...(text ? [{ text }] : []), ...attached].map((part) => Part.fromJSON(part));
}

export function createA2aDriver(host: ServerHost<A2aRuntimeOptions>): ServerDriver<A2aRecord, A2aExtras> {
  const reducer = createA2aReducer();
  const { records, latest } = reducer;
  const { url } = host.options();
  let { client } = host.options();
  /** The message that is on its way. It shows at once, and is taken back unless the agent acknowledges it. */
  let outgoing: Message | undefined;
  /** The last message that was taken back. The agent may have it all the same. */
  let unanswered: Message | undefined;

  const getClient = async (signal = host.signal) => (client ??= await connectA2a(url!, host.options, signal));

  async function follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    const updated = () => {
      caughtUp();
      host.changed();
    };
    const watch = { client: await getClient(signal), reducer, signal, updated };
    await loadTasks(watch, host.threadId()!);
    await watchTask(watch);
  }

  async function exchange(request: SendMessageRequest, signal: AbortSignal, caughtUp: () => void): Promise<void> {
    const watch = { client: client!, reducer, signal, updated: host.changed };
    let responses = 0;
    for await (const response of mergeChunks(watch.client.sendMessageStream(request, { signal }))) {
      signal.throwIfAborted();
      if (!responses++) outgoing = unanswered = undefined;
      reducer.apply(response, responses === 1 ? request.message : undefined);
      host.nameThread(response.payload?.value.contextId ?? '');
      caughtUp();
      host.changed();
      if (!isUnderWay(reducer)) return;
    }
    if (responses === 1) await watchTask(watch);
  }

  /** A message that is sent again keeps its ID, by which an agent can tell the repeat. */
  function messageOf(parts: Part[], taskId = '', mentions?: readonly Mention[]): Message {
    const isRepeat = unanswered?.taskId === taskId && deepEqual(unanswered.parts, parts);
    const messageId = isRepeat && !reducer.has(unanswered!) ? unanswered!.messageId : createId();
    const message = Message.fromJSON({ messageId, role: Role.ROLE_USER, contextId: host.threadId(), taskId });
    return { ...message, parts, ...metadataField(message.metadata, mentions) };
  }

  async function post(message: Message, { signal, body }: DriverRequest): Promise<void> {
    const takeBack = () => {
      if (outgoing === message) [outgoing, unanswered] = [undefined, message];
    };
    outgoing = message;
    signal.addEventListener('abort', takeBack);
    host.changed();
    try {
      await getClient(signal).catch(throwNotSent);
      // An agent that does not stream then returns its task at once, so that it can be shown and stopped.
      const configuration = { returnImmediately: true };
      const request = { ...SendMessageRequest.fromJSON({ configuration, metadata: await body() }), message };
      await host.link.replace((signal, caughtUp) => exchange(request, signal, caughtUp), signal);
    } catch (error) {
      takeBack();
      host.changed();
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
      reducer.applyTask(await (await getClient()).cancelTask(request, { signal: host.signal }));
      host.changed();
    } catch (error) {
      if (!isNamed(error, 'TaskNotCancelableError') && !isNamed(error, 'TaskNotFoundError')) throw error;
      await host.link.refresh();
      // A task that ended by itself needs no stopping. One that goes on has refused.
      if (!isFinal(latest() ?? reply)) throw error;
    }
  }

  /** An answer means nothing without its task, so a failed task starts again from its first message. */
  function firstPromptId(taskId: string): string | undefined {
    const prompt = records[records.findIndex((record) => !isMessage(record) && record.taskId === taskId) - 1];
    return prompt && isMessage(prompt) && prompt.role === Role.ROLE_USER ? prompt.messageId : undefined;
  }

  /** The protocol has no approvals, so there are some only while an ADK agent asks for them. */
  function awaitsDecision(): boolean {
    const reply = latest();
    return !!reply && isAsking(reply) && callsToConfirm(reply).length > 0;
  }

  /** An answer is sent as it was written, unless the open question takes only data. */
  function answerParts(content: MessageContent, values: InputValues): Part[] {
    const responses = content.files.length ? [] : interruptResponses(latest()?.status.message, values);
    return responses.length ? responses : partsOf(content);
  }

  return {
    projection: definition,
    extras: { getClient: () => getClient() },
    lacks: () => (awaitsDecision() ? [] : ['toolApproval']),
    ownsQuestion: ({ requestId }) => records.some((record) => !isMessage(record) && record.taskId === requestId),
    read() {
      const reply = latest();
      const running = !!reply && isWorking(reply);
      const failure = reply && failureIn(reply);
      return {
        messages: outgoing ? [...records, outgoing] : records,
        running,
        failure,
        failedPromptId: failure && firstPromptId(reply.taskId),
        paused: !!reply && !isFinal(reply),
        runId: reply?.taskId,
        openMessageId: running ? reply.id : undefined,
      };
    },
    follow,
    expectsMore: () => isUnderWay(reducer),
    async findThread(signal) {
      if (unanswered) host.nameThread(await findContext(await getClient(signal), unanswered, signal));
    },
    send(content, request) {
      const reply = latest();
      if (!reply || !isAsking(reply) || awaitsDecision())
        return post(messageOf(partsOf(content), '', content.mentions), request);
      // What the user types while the agent waits for an answer is that answer.
      return post(messageOf(answerParts(content, { answer: content.text }), reply.taskId, content.mentions), request);
    },
    async respond(responses) {
      const decisions = responses.flatMap((response) =>
        'decision' in response ? decisionPart(response.decision.approvalId, response.decision.approved) : [],
      );
      if (decisions.length) await host.submit((request) => post(messageOf(decisions, latest()!.taskId), request));
      for (const response of responses) {
        if (!('answer' in response)) continue;
        const { values, requestId } = response.answer;
        const parts = answerParts({ text: answerText(values), files: [] }, values);
        await host.submit((request) => post(messageOf(parts, requestId), request));
      }
    },
    stop,
  };
}
