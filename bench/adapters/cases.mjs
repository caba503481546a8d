// Each case opens a thread of `size` messages whose last reply streams. An SDK that has a store runs for real, over a
// scripted `fetch`. Any other is replaced by its events, because all that follows them is Ghost's.
import { HttpAgent } from '@ag-ui/client';
import { ChatClient, fetchServerSentEvents } from '@tanstack/ai-client';
import { SessionStore } from 'eve/client';
import { createA2aRuntime } from '../../src/adapters/a2a/index.js';
import { createAgUiRuntime } from '../../src/adapters/ag-ui/index.js';
import { createAiSdkRuntime } from '../../src/adapters/ai-sdk/index.js';
import { createEveRuntime } from '../../src/adapters/eve/index.js';
import { createLangGraphRuntime } from '../../src/adapters/langgraph/index.js';
import { createLocalRuntime } from '../../src/adapters/local/index.js';
import { createManagedAgentRuntime } from '../../src/adapters/managed-agent/index.js';
import { createOpenAiRuntime } from '../../src/adapters/openai/index.js';
import { createOpenCodeRuntime } from '../../src/adapters/opencode/index.js';
import { createTanStackRuntime } from '../../src/adapters/tanstack/index.js';
import '../../test/integration/backends/eve/polyfill.js';

const url = 'http://127.0.0.1/chat';
const text = 'An earlier message.';

const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const history = (size, make) => range(size, (index) => make(`m${index}`, index % 2 ? 'assistant' : 'user'));
const localHistory = (size) => history(size, (id, actor) => ({ id, actor, parts: [{ type: 'text', text }] }));
const frame = (event) => `data: ${JSON.stringify(event)}\n\n`;

async function* chain(first, rest) {
  yield* first;
  yield* rest;
}

function respond(first, rest, headers = { 'content-type': 'text/event-stream' }) {
  return new Response(ReadableStream.from(chain(first, rest)).pipeThrough(new TextEncoderStream()), { headers });
}

/** Tokens that go straight to Ghost. */
const direct = ({ tokens, start }, make) =>
  tokens((token) => {
    start();
    return make(token);
  });

/** `send` resolves only when the reply has begun, and the tokens need the runtime before that. */
function sent(runtime) {
  void runtime.getSnapshot().controller.send({ text: 'Go on.' });
  return runtime;
}

const agUiFetch = (tokens) => async (_, init) => {
  const { threadId, runId } = JSON.parse(init.body);
  const opening = [
    { type: 'RUN_STARTED', threadId, runId },
    { type: 'TEXT_MESSAGE_START', messageId: 'reply', role: 'assistant' },
  ];
  return respond(
    opening.map(frame),
    tokens((delta) => frame({ type: 'TEXT_MESSAGE_CONTENT', messageId: 'reply', delta })),
  );
};

function eveTurn(index, isOpen) {
  const [deliveryId, turnId, runId, partId] = ['d', 't', 'r', 'p'].map((prefix) => prefix + index);
  const facts = Object.entries({
    ...(!index && { 'session.started': {} }),
    'delivery.admitted': { deliveryId },
    'turn.started': { turnId, follows: index ? `t${index - 1}` : null, cause: { deliveryId } },
    'delivery.consumed': { deliveryId, turnId, parts: [{ kind: 'text', text }] },
    'model.requested': { owner: { turnId }, runId },
    'model.started': { runId, attempt: 0, modelId: 'model' },
    ...(!isOpen && {
      'content.completed': { kind: 'text', partId, phase: 'reply', runId, value: text },
      'model.settled': { runId, outcome: 'completed' },
      'turn.settled': { turnId, outcome: 'completed', reply: [partId] },
      'delivery.settled': { deliveryId, outcome: 'handled', turnId },
    }),
  });
  return facts.map(([type, data]) => ({ type, data }));
}

export const cases = {
  local: (bench) =>
    sent(
      createLocalRuntime({ ...bench.options, messages: localHistory(bench.size), run: () => direct(bench, String) }),
    ),

  openai(bench) {
    const fetch = async () =>
      respond(
        [],
        direct(bench, (content) => frame({ choices: [{ delta: { content } }] })),
      );
    return sent(createOpenAiRuntime({ ...bench.options, url, fetch, messages: localHistory(bench.size) }));
  },

  'ai-sdk'({ size, tokens, start, options }) {
    const opening = [{ type: 'start' }, { type: 'text-start', id: 'text' }].map(frame);
    const fetch = async () =>
      respond(
        opening,
        tokens((delta) => frame({ type: 'text-delta', id: 'text', delta })),
      );
    const messages = history(size, (id, role) => ({ id, role, parts: [{ type: 'text', text }] }));
    const runtime = createAiSdkRuntime({ ...options, url, fetch, messages });
    const { state } = runtime.chat;
    const { replaceMessage } = state;
    state.replaceMessage = (index, message) => {
      start();
      replaceMessage(index, message);
    };
    return sent(runtime);
  },

  'ag-ui'({ size, tokens, start, options }) {
    const initialMessages = history(size, (id, role) => ({ id, role, content: text }));
    const agent = new HttpAgent({ url, fetch: agUiFetch(tokens), initialMessages });
    agent.subscribe({ onMessagesChanged: start });
    return sent(createAgUiRuntime({ ...options, agent }));
  },

  tanstack({ size, tokens, start, options }) {
    const initialMessages = history(size, (id, role) => ({ id, role, parts: [{ type: 'text', content: text }] }));
    const connection = fetchServerSentEvents(url, { fetchClient: agUiFetch(tokens) });
    const client = new ChatClient({ threadId: 'thread', connection, initialMessages });
    client.subscribeSnapshot(() => start(client.getSnapshot()));
    return sent(createTanStackRuntime({ ...options, client, threadId: 'thread' }));
  },

  langgraph(bench) {
    const messages = history(bench.size, (id, role) => ({ id, type: role === 'user' ? 'human' : 'ai', content: text }));
    const state = { values: { messages }, next: ['model'], tasks: [], checkpoint: { checkpoint_id: 'c' } };
    const chunk = (content) => ({ event: 'messages', data: [{ type: 'ai', id: 'reply', content }, {}] });
    const client = {
      threads: { getState: async () => state },
      runs: { list: async () => [{ run_id: 'run', status: 'running' }], joinStream: () => direct(bench, chunk) },
    };
    return createLangGraphRuntime({ ...bench.options, client, threadId: 'thread' });
  },

  async eve({ size, tokens, start, options }) {
    // The store takes minutes to load the longest thread, so what is older than this is put in front of its snapshot.
    const loaded = Math.min(size, 2_000);
    const older = history(size - loaded, (id, role) => ({ id, role, parts: [{ type: 'text', text }] }));
    const last = loaded / 2;
    // On one line, because the store copies its tables for each.
    const facts = range(last + 1, (index) => eveTurn(index, index === last)).flat();
    const line = `${JSON.stringify({ at: new Date().toISOString(), facts })}\n`;
    const scope = { runId: `r${last}`, turnId: `t${last}` };
    const progress = (delta) => ({
      type: 'content.delta',
      scope,
      data: { delta, kind: 'text', partId: 'reply', runId: scope.runId },
    });
    const headers = { 'x-eve-stream-version': '27', 'x-eve-stream-tail-index': '0' };
    let resume;
    const resumed = new Promise((resolve) => (resume = resolve));
    async function* live() {
      await resumed;
      yield* tokens((delta) => `${JSON.stringify({ progress: progress(delta) })}\n`);
    }
    globalThis.fetch = async () => respond([line], live(), headers);
    const store = new SessionStore({ baseUrl: url, initialSession: { sessionId: 'thread', streamIndex: 0 } });
    await store.resume();
    const extended = () => ({ ...store.snapshot, messages: older.concat(store.snapshot.messages) });
    const whole = {
      snapshot: extended(),
      subscribe: store.subscribe.bind(store),
      observe: store.observe.bind(store),
      resume: async () => {},
    };
    store.subscribe(() => {
      whole.snapshot = extended();
      start();
    });
    resume();
    return createEveRuntime({ ...options, store: whole });
  },

  a2a(bench) {
    const artifact = (value) => ({ artifactId: 'text', parts: [{ content: { $case: 'text', value } }] });
    const tasks = range(bench.size / 2, (index) => ({
      id: `t${index}`,
      contextId: 'thread',
      history: [{ messageId: `m${index}`, role: 1, parts: artifact(text).parts }],
      artifacts: [artifact(index ? text : '')],
      status: { state: index ? 3 : 2 },
    }));
    const chunk = (token) => ({
      payload: { $case: 'artifactUpdate', value: { taskId: 't0', append: true, artifact: artifact(token) } },
    });
    const client = { listTasks: async () => ({ tasks }), resubscribeTask: () => direct(bench, chunk) };
    return createA2aRuntime({ ...bench.options, client, threadId: 'thread' });
  },

  opencode(bench) {
    const sessionID = 'thread';
    const answer = (data) => async () => ({ data });
    const messages = history(bench.size, (id, role) => ({
      info: { id, role, finish: 'stop', time: { created: 1, completed: 2 } },
      parts: [{ id, type: 'text', text }],
    }));
    const event = (type, properties) => ({ type, properties: { sessionID, ...properties } });
    const opening = [
      event('server.connected'),
      event('message.updated', { info: { id: 'reply', role: 'assistant', time: { created: 3 } } }),
      event('message.part.updated', { part: { id: 'text', messageID: 'reply', type: 'text', text: '' } }),
    ];
    const delta = (delta) => event('message.part.delta', { messageID: 'reply', partID: 'text', field: 'text', delta });
    const client = {
      permission: { list: answer([]) },
      question: { list: answer([]) },
      v2: { session: { permission: { list: answer({ data: [] }) }, question: { list: answer({ data: [] }) } } },
      session: {
        get: answer({ id: sessionID }),
        status: answer({ [sessionID]: { type: 'busy' } }),
        messages: answer(messages),
      },
      event: { subscribe: async () => ({ stream: chain(opening, direct(bench, delta)) }) },
    };
    return createOpenCodeRuntime({ ...bench.options, client, threadId: sessionID });
  },

  'managed-agent'(bench) {
    const log = history(bench.size - 1, (id, role) => ({
      id,
      type: role === 'user' ? 'user.message' : 'agent.message',
      processed_at: new Date().toISOString(),
      content: [{ type: 'text', text }],
    }));
    const delta = (text) => ({ type: 'event_delta', event_id: 'reply', delta: { content: { type: 'text', text } } });
    const tail = chain([{ type: 'event_start', event: { id: 'reply', type: 'agent.message' } }], direct(bench, delta));
    const events = { list: () => log, stream: async () => Object.assign(tail, { controller: new AbortController() }) };
    const client = { beta: { sessions: { events, retrieve: async () => ({ status: 'running' }) } } };
    return createManagedAgentRuntime({ ...bench.options, client, threadId: 'thread' });
  },
};
