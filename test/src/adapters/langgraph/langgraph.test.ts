import { createLangGraphRuntime } from '@ghost-ui/core/adapters/langgraph';
import { runScenario, scenarioNames, WORDS } from '@ghost-ui/core/testing';
import { Client } from '@langchain/langgraph-sdk/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { createServer } from './server.js';

const url = 'http://127.0.0.1';

describe('conformance', () => {
  test.for(scenarioNames)('%s', async (name, { skip }) => {
    const server = createServer();
    const result = await runScenario(name, {
      ...server,
      lacks: {
        repeatedCallIds: 'LangGraph ties a result to its call by the ID alone.',
        repeatedMessageIds: "LangGraph's own reducer replaces the earlier message on the server.",
      },
      playsAllSteps: true,
      open: (options) => createLangGraphRuntime({ ...options, url, fetch: server.fetch }),
    });
    if (result.outcome === 'failed') throw result.error;
    if (result.outcome === 'skipped') skip(result.reason);
  });
});

function open(server = createServer(), options = {}) {
  const runtime = createLangGraphRuntime({ url, fetch: server.fetch, ...options });
  onTestFinished(runtime.dispose);
  return { server, runtime, chat: new Probe(runtime) };
}

/** Makes the model take these steps, and then wait until it is stopped. */
function script(server, steps) {
  server.play = async function* (_prompt, _results, signal) {
    yield* steps;
    await server.held('never', signal);
  };
}

test('takes either a url or a client', () => {
  const client = new Client({ apiUrl: url, apiKey: null });
  expect(() => createLangGraphRuntime({ url, client })).toThrow(/either a url or a client/);
  expect(() => createLangGraphRuntime({})).toThrow(/either a url or a client/);
  expect(open(undefined, { client: undefined }).runtime.client).toBeInstanceOf(Client);
});

test("a refusal through the application's own client gives the decision back", async () => {
  const server = createServer();
  const fetch = async (address, init) =>
    String(init.body).includes('"resume"') ? new Response('No.', { status: 403 }) : server.fetch(address, init);
  const client = new Client({ apiUrl: url, apiKey: null, callerOptions: { fetch } });
  const { chat } = open(server, { url: undefined, client });
  await chat.send('tool');
  const deciding = chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
  await expect(deciding).rejects.toMatchObject({ code: 'http-403' });
  expect(chat.tool('staging')?.approval).toEqual({ id: expect.any(String), state: 'pending' });
});

test('a decision whose response was lost gets its receipt from the run that carries it', async () => {
  const { chat, server } = open();
  await chat.send('tool');
  const decision = await chat.decision('staging', true);
  server.loseNextResponse();
  await chat.snapshot.controller.respondToToolApproval(decision);
  await chat.finished(WORDS.afterTools);
  expect(chat.tool('staging')).toMatchObject({ state: 'output', approval: { state: 'approved' } });
});

test('new options count from the next request', async () => {
  const server = createServer();
  const runs: any[] = [];
  const fetch = (address, init) => {
    if (init.method === 'POST' && address.endsWith('/runs')) runs.push([JSON.parse(init.body), init.headers.get('x')]);
    return server.fetch(address, init);
  };
  const { chat, runtime } = open(server, { fetch });
  await chat.echo();
  runtime.setOptions({ url, fetch, assistantId: 'other', headers: { x: 'y' }, body: { model: 'large' } });
  await chat.echo();
  expect(runs.map(([{ assistant_id, context }, header]) => [assistant_id, context, header])).toEqual([
    ['agent', undefined, null],
    ['other', { model: 'large' }, 'y'],
  ]);
});

test('a burst of deltas makes few snapshots', async () => {
  const { chat, server, runtime } = open();
  script(server, Array(5000).fill({ type: 'text', text: 'word ' }));
  let snapshots = 0;
  runtime.subscribe(() => snapshots++);
  await chat.snapshot.controller.send({ text: 'Go on.' });
  await chat.until('the whole text', () => textOf(chat.replies).length === 25_000);
  expect(snapshots).toBeLessThan(500);
});

test('200 kB of arguments in small deltas are parsed only a few times', async () => {
  const { chat, server } = open();
  const deltas = Array(10_000).fill({ type: 'arguments', call: { args: 'x'.repeat(20) } });
  script(server, [{ type: 'arguments', call: { id: 'call', name: 'write', args: '{"text": "' } }, ...deltas]);
  const inputs = new Set();
  const input = () => chat.parts('tool')[0]?.input as any;
  chat.store.subscribe(() => inputs.add(input()));
  await chat.snapshot.controller.send({ text: 'Go on.' });
  await chat.until('the whole input', () => input()?.text?.length === 200_000);
  expect(inputs.size).toBeLessThan(1000);
});

test("a stop during a call's arguments sends neither them nor the reply's reasoning with the next message", async () => {
  const { chat, server, runtime } = open();
  const { play } = server;
  script(server, [
    { type: 'text', text: '<think>Private.</think>Looking.' },
    { type: 'arguments', call: { id: 'call', name: 'search', args: '{"q": ' } },
    { type: 'arguments', call: { args: '"ha' } },
  ]);
  await chat.snapshot.controller.send({ text: 'Find it.' });
  expect(await chat.until('the call', () => chat.tool('ha'))).toMatchObject({ state: 'input-streaming' });
  expect(textOf(chat.replies)).toBe('Looking.');
  await chat.snapshot.controller.stop();
  await chat.idle();
  server.play = play;
  await chat.echo();
  expect((runtime.getState()!.values as any).messages[1]).toMatchObject({ content: 'Looking.', tool_calls: [] });
});

test('a run that is rejoined after a reload never takes back what has shown', async () => {
  const first = open();
  await first.chat.send('tool');
  const decision = await first.chat.decision('staging', true);
  script(first.server, [{ type: 'text', text: 'Half' }]);
  await first.chat.snapshot.controller.respondToToolApproval(decision);
  const { chat, runtime } = open(first.server, { threadId: first.runtime.getThreadId() });
  const states = new Set();
  runtime.subscribe(() => states.add(chat.tool('staging')?.state));
  await chat.until('the text so far', () => textOf(chat.replies) === 'Half');
  expect([...states].filter(Boolean)).toEqual(['output']);
});
