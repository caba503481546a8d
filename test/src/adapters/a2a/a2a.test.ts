import { AgentCard } from '@a2a-js/sdk';
import {
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from '@a2a-js/sdk/server';
import { createA2aRuntime } from '@ghost-ui/core/adapters/a2a';
import { expect, test, vi } from 'vitest';
import { textOf } from '../../../../src/testing/probe.js';
import { createExecutor } from '../../../integration/backends/a2a/executor.js';
import { serve } from '../../../integration/backends/support/loopback.js';
import { createModel } from '../../../integration/backends/support/model.js';
import { describeOnLoopback, eventStream, openProbe } from '../remote.js';

const cardAt = (url) => ({
  name: 'Fixture',
  capabilities: { streaming: true },
  supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
});

async function* framesOf(responses) {
  for await (const response of responses) yield new TextEncoder().encode(`data: ${JSON.stringify(response)}\n\n`);
}

/** The SDK's own request handler, without Express. */
async function startServer() {
  const model = createModel();
  const card = AgentCard.fromJSON(cardAt('/rpc'));
  const rpc = new JsonRpcTransportHandler(
    new DefaultRequestHandler(card, new InMemoryTaskStore(), createExecutor(model)),
  );
  const server = await serve(async (request) => {
    if (request.method === 'GET') return Response.json(cardAt(`http://${request.headers.get('x-forwarded-host')}/rpc`));
    const answer = await rpc.handle(await request.text(), new ServerCallContext({ requestedVersion: '1.0' }));
    if (!(Symbol.asyncIterator in answer)) return Response.json(answer);
    // The agent goes on when its client leaves, so its responses are read to their end.
    const [sent, rest] = ReadableStream.from(framesOf(answer)).tee();
    rest.pipeTo(new WritableStream()).catch(() => {});
    return new Response(sent, { headers: { 'content-type': 'text/event-stream' } });
  });
  return { ...server, release: model.release, executions: model.executions };
}

describeOnLoopback('a2a', startServer, {
  open: createA2aRuntime,
  lacks: {
    toolApproval: 'The protocol has no tool calls.',
    reasoning: 'The protocol has no reasoning.',
    finishReasons: 'The protocol has no finish reasons.',
    retry: 'The server cannot regenerate a reply.',
  },
});

const ids = { taskId: 'task', contextId: 'context' };
const TASK = { task: { id: 'task', contextId: 'context', status: { state: 'TASK_STATE_WORKING' } } };
const chunk = (text) => ({
  artifactUpdate: { ...ids, append: true, artifact: { artifactId: 'a', parts: [{ text }] } },
});
const status = (state, text?) => {
  const message = text && { messageId: 'status', role: 'ROLE_AGENT', parts: [{ text }] };
  return { statusUpdate: { ...ids, status: { state: `TASK_STATE_${state}`, message } } };
};

/** An agent that cannot list tasks, and answers each message with the next list of results, or the next status. */
async function open(answers, options = {}) {
  const sent = [];
  async function fetch(_, { body, headers }) {
    if (!body) return Response.json(cardAt('http://127.0.0.1/rpc'));
    const { id, method, params } = JSON.parse(body);
    if (method === 'ListTasks') return Response.json({ jsonrpc: '2.0', id, error: { code: -32601, message: 'No.' } });
    sent.push({ ...params, token: headers.get('x-token') });
    const answer = answers.shift();
    if (typeof answer === 'number') return new Response('', { status: answer });
    const stream = eventStream();
    stream.write(...answer.map((result) => ({ jsonrpc: '2.0', id, result })));
    return stream.response;
  }
  const opened = await openProbe(createA2aRuntime({ url: 'http://127.0.0.1', fetch, ...options }));
  return { ...opened, sent, fetch, say: (text) => opened.chat.snapshot.controller.send({ text }) };
}

test('sends body as the metadata of the request, with the latest headers, and nothing of an appended message', async () => {
  const { runtime, chat, say, sent, fetch } = await open([[TASK, chunk('Hi'), status('COMPLETED')]]);
  await runtime.getClient();
  runtime.append({ text: 'Welcome' });
  runtime.setOptions({ url: 'http://127.0.0.1', fetch, headers: { 'x-token': 'new' }, body: { tenant: 'north' } });
  await say('Hello');
  await chat.finished('Hi');
  expect(sent).toMatchObject([
    { metadata: { tenant: 'north' }, token: 'new', message: { parts: [{ text: 'Hello' }] } },
  ]);
  expect(textOf(chat.snapshot.messages)).toBe('WelcomeHelloHi');
});

test('repeats the ID of a message whose outcome the agent cannot tell', async () => {
  const reply = [{ message: { messageId: 'reply', role: 'ROLE_AGENT', parts: [{ text: 'OK' }] } }];
  const { chat, say, sent } = await open([504, reply, reply]);
  await expect(say('Again')).rejects.toThrow('504');
  await say('Again');
  await say('Again');
  const [first, second, third] = sent.map(({ message }) => message.messageId);
  expect([second === first, third === first]).toEqual([true, false]);
  expect(textOf(chat.snapshot.messages)).toBe('AgainOKAgainOK');
});

test('keeps status messages that share an ID, and shows one that grows once', async () => {
  const results = [TASK, status('WORKING', 'Look'), status('WORKING', 'Looking. '), status('INPUT_REQUIRED', 'Which?')];
  const { chat, say } = await open([results]);
  await say('Hello');
  await chat.idle();
  expect(chat.replies[0].parts).toMatchObject([{ text: 'Looking. ' }, { type: 'input-request', prompt: 'Which?' }]);
});

test('merges a burst of chunks, and hides the reasoning that opens them', async () => {
  const mapAuthor = vi.fn();
  const chunks = ['<thi', 'nk>Private</think>', ...'a'.repeat(2000)].map(chunk);
  const { chat, say } = await open([[TASK, ...chunks, status('COMPLETED')]], { mapAuthor });
  await say('Hello');
  await chat.finished('a'.repeat(2000));
  expect(mapAuthor.mock.calls.length).toBeLessThan(500);
});
