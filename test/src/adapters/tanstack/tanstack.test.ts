import { createTanStackConnection, createTanStackRuntime, projectTanStack } from '@ghost-ui/core/adapters/tanstack';
import { ChatClient, fetchServerSentEvents } from '@tanstack/ai-client';
import { describe, expect, test, vi, onTestFinished } from 'vitest';
import { FINISHED, replay, say, STARTED } from '../../../integration/backends/support/ag-ui-events.js';
import { createRoute } from '../../../integration/backends/tanstack/server.js';
import { createEndpoint, describeWire, openWith, url } from '../shared/ag-ui-wire.js';

const message = (id, role, content): any => ({ id, role, parts: [{ type: 'text', content }] });

describeWire({
  create: createTanStackRuntime,
  createRoute,
  lacks: {
    reconnect: 'The run is not durable.',
    repeatedCallIds: 'Of two calls with one ID, the server keeps only the first.',
  },
  message,
  nativeMessages: ({ client }) => client.getSnapshot().messages,
});

const open = openWith(createTanStackRuntime);

test('of two calls with one ID the server keeps the first, and runs only what the reader saw', async () => {
  const endpoint = createEndpoint(createRoute);
  const { chat, ask } = open({ fetch: endpoint.fetch });
  await ask('same-call-id k');
  await chat.decide('staging', true);
  await chat.finished('All done.');
  expect(chat.parts('tool')).toMatchObject([{ input: { target: 'staging' }, output: 'Deployed to staging.' }]);
  expect(endpoint.executions('k')).toBe(1);
});

test("a provider's error that names the length limit is that ending, and no failure", async () => {
  const error = { type: 'RUN_ERROR', message: 'The response was cut off.', code: 'max_tokens' };
  const { chat, ask } = open({ fetch: replay([STARTED, ...say('m', 'Half'), error]).fetch });
  await ask('one');
  expect([chat.snapshot.controller.status, chat.replies[0].ending]).toEqual(['ready', 'length']);
});

describe("the application's own client", () => {
  const clientOn = (fetchClient, options = {}) =>
    new ChatClient({ threadId: 'own', connection: fetchServerSentEvents(url, { fetchClient }), ...options });

  test("has a refused decision pending again, through the SDK's own connection", async () => {
    const endpoint = createEndpoint(createRoute);
    const { chat, ask } = open({ client: clientOn(endpoint.fetch), threadId: 'own' });
    await ask('tool k');
    endpoint.refuse(401);
    const decision = await chat.decision('staging', true);
    await expect(chat.snapshot.controller.respondToToolApproval(decision)).rejects.toMatchObject({ code: 'http-401' });
    endpoint.restore();
    await chat.decide('staging', true);
    await chat.finished('All done.');
    expect(endpoint.executions('k')).toBe(1);
  });

  test("sends the reader's fields with a message, its decision and a retry, and with no run of the application's", async () => {
    const endpoint = createEndpoint(createRoute);
    const connection = createTanStackConnection(url, { fetch: endpoint.fetch });
    const client = new ChatClient({ threadId: 'own', connection, forwardedProps: { model: 'fast', user: 7 } });
    const { chat } = open({ client, threadId: 'own' });
    await chat.snapshot.controller.send({ text: 'tool k', fields: { model: 'deep' } });
    await chat.decide('staging', true);
    await chat.finished('All done.');
    await chat.snapshot.controller.retry({ fields: { model: 'other' } });
    await chat.idle();
    await client.reload();
    expect(endpoint.bodies.map(({ forwardedProps }) => forwardedProps)).toMatchObject(
      ['deep', 'deep', 'other', 'fast'].map((model) => ({ model, user: 7 })),
    );
  });

  test.for([
    ["the SDK's connection", (fetch) => fetchServerSentEvents(url, { fetchClient: fetch }), 1],
    ["Ghost's connection", (fetch) => createTanStackConnection(url, { fetch }), 0],
  ])('warns only of fields that were not sent, with %s', async ([, connect, count]) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const client = new ChatClient({ threadId: 'own', connection: connect(createEndpoint(createRoute).fetch) });
    const { chat } = open({ client, threadId: 'own' });
    await chat.echo();
    await chat.snapshot.controller.send({ text: 'echo again', fields: { model: 'deep' } });
    await chat.idle();
    expect(warn.mock.calls).toEqual(Array(count).fill([expect.stringContaining('createTanStackConnection')]));
  });

  test('shows a history that cannot be loaded as a failure, and marks no reply', async () => {
    const initialMessages = [message('u', 'user', 'Before'), message('a', 'assistant', 'Then')];
    const client = clientOn(async () => new Response('', { status: 500 }), { persistence: true, initialMessages });
    const { chat } = open({ client, threadId: 'own' });
    client.attach();
    await chat.until('the failure', () => chat.snapshot.controller.error);
    expect(chat.replies).toMatchObject([{ status: 'complete' }]);
  });

  test('does not save the versions of a thread that the application has cleared', async () => {
    const client = clientOn(replay(...['a', 'b'].map((id) => [STARTED, ...say(id, 'Private'), FINISHED])).fetch);
    const { chat, runtime, ask } = open({ client, threadId: 'own' });
    await ask('one');
    await chat.snapshot.controller.retry();
    await chat.idle();
    client.clear();
    expect(JSON.stringify(runtime.save())).not.toContain('Private');
  });

  test('is refused beside options that it would ignore', () => {
    expect(() => open({ client: clientOn(fetch), threadId: 'own', body: {} })).toThrow(/forwardedProps/);
  });
});

test("the projection shows a subagent's text and calls, a cancelled result and parts that it does not know", () => {
  const call = (id: string) => ({ type: 'tool-call', id, name: 'find', arguments: '{}', state: 'input-complete' });
  const child = {
    id: 'child',
    role: 'assistant',
    parts: [
      { type: 'thinking', content: 'private' },
      { type: 'text', content: '<think>Hm.</think>Found it.' },
      call('inner'),
    ],
  };
  const parts = [
    call('outer'),
    { type: 'tool-result', toolCallId: 'outer', state: 'error', outcome: 'cancelled', content: '' },
    { type: 'subagent', subagent: { id: 's', name: 'Researcher', status: 'suspended', messages: [child] } },
    { type: 'hologram' },
  ];
  const interrupts = [{ id: 'i', reason: 'tool_call', toolCallId: 'inner' }];
  const [message] = projectTanStack({ messages: [{ id: 'a', role: 'assistant', parts } as any], interrupts });
  expect(message.parts).toMatchObject([
    { toolCallId: 'outer', state: 'cancelled' },
    { type: 'activity', label: 'Researcher', state: 'pending' },
    { type: 'text', text: 'Found it.' },
    { toolCallId: 'inner', state: 'approval' },
    { type: 'unknown' },
  ]);
});

test("the projection lists each source of a provider's searches once, and shows a tool's image", () => {
  const metadata = { providerExecuted: true, sources: [{ url: 'https://example.com/a', title: 'A' }] };
  const call = (id: string) => ({
    type: 'tool-call',
    id,
    name: 'search',
    arguments: '{}',
    state: 'complete',
    metadata,
  });
  const image = { type: 'image', source: { type: 'url', value: 'https://example.com/a.png' } };
  const result = {
    type: 'tool-result',
    toolCallId: 'b',
    state: 'complete',
    content: [{ type: 'text', content: 'Drawn.' }, image],
  };
  const [message] = projectTanStack({
    messages: [{ id: 'm', role: 'assistant', parts: [call('a'), call('b'), result] } as any],
  });
  expect(message.parts).toMatchObject([
    { toolCallId: 'a' },
    { type: 'source', url: 'https://example.com/a', title: 'A' },
    { toolCallId: 'b', output: 'Drawn.' },
    { type: 'file', url: image.source.value },
  ]);
});
