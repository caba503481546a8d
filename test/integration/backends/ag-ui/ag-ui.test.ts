import { HttpAgent } from '@ag-ui/client';
import { createAgUiRuntime, projectAgUi } from '@ghost-ui/core/adapters/ag-ui';
import { WORDS } from '@ghost-ui/core/testing';
import { describe, expect, test, vi } from 'vitest';
import { FINISHED, pauseOn, replay, say, STARTED } from '../support/ag-ui-events.js';
import { describeAgUiWire } from '../support/ag-ui-wire.js';
import { describeBackend } from '../support/conformance.js';
import { openThread } from './example.js';
import { startServer } from './server.js';

// The client logs each failed run, and many of these tests cause one.
vi.spyOn(console, 'error').mockImplementation(() => {});

const backend = describeBackend('ag-ui', {
  startServer,
  lacks: {
    finishReasons: 'The protocol has no finish reason.',
    reconnect: 'AG-UI over HTTP cannot rejoin a run, so retry runs the turn again.',
  },
  open: (options: any) => createAgUiRuntime(options),
  save: (runtime) => runtime.save(),
});
describeAgUiWire(backend, openThread);

const CALL = [
  { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'deploy', parentMessageId: 'm' },
  { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"target":"staging"}' },
  { type: 'TOOL_CALL_END', toolCallId: 'c' },
];
const APPROVAL = { id: 'i', reason: 'tool_call', toolCallId: 'c' };
const RESULT = { type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'c', content: 'Not run.' };

/** Opens a runtime on these responses, and waits for the first. */
async function afterFirst(responses: Parameters<typeof replay>, options = {}) {
  const { fetch, bodies } = replay(...responses);
  const opened = await backend.open({ fetch, ...options });
  await opened.chat.send('echo');
  await opened.chat.idle();
  return { ...opened, bodies };
}

describe('interrupts', () => {
  test('an expired one is cancelled, and its result does not read as a success', async () => {
    const expired = { ...APPROVAL, expiresAt: '2001-01-01T00:00:00Z' };
    const { chat, bodies } = await afterFirst([
      [STARTED, ...CALL, pauseOn(expired)],
      [STARTED, RESULT, FINISHED],
    ]);
    await chat.decide('staging', true);
    await chat.idle();
    expect(bodies[1].resume).toEqual([{ interruptId: 'i', status: 'cancelled' }]);
    expect(chat.tool('staging')).toMatchObject({ state: 'cancelled', approval: { reason: 'The request expired.' } });
  });

  test('a denial follows its call when a snapshot gives the message a new ID', async () => {
    const renamed = ({ messages: [prompt, reply] }: any) => [
      STARTED,
      {
        type: 'MESSAGES_SNAPSHOT',
        messages: [prompt, { ...reply, id: 'new' }, { id: 'r', role: 'tool', toolCallId: 'c', content: 'Not run.' }],
      },
      FINISHED,
    ];
    const { chat, runtime } = await afterFirst([[STARTED, ...CALL, pauseOn(APPROVAL)], renamed]);
    const seen = new Set();
    runtime.subscribe(() => seen.add(chat.tool('staging')?.state));
    await chat.decide('staging', false);
    await chat.idle();
    expect(chat.replies).toMatchObject([{ id: 'new', parts: [{ state: 'cancelled' }] }]);
    expect(seen).not.toContain('output');
  });

  test('a decision that the server answers with an error is open again', async () => {
    const approvalPayload = ({ approved }: any) => (approved ? 'yes' : 'no');
    const refusal = [STARTED, { type: 'RUN_ERROR', message: 'Bad payload.' }];
    const responses = [[STARTED, ...CALL, pauseOn(APPROVAL)], refusal, [STARTED, RESULT, FINISHED]];
    const { chat, bodies } = await afterFirst(responses, { approvalPayload });
    await chat.decide('staging', true);
    await chat.idle();
    expect(chat.snapshot.controller.error?.message).toBe('Bad payload.');
    await chat.decide('staging', false);
    await chat.idle();
    expect(bodies.slice(1).map(({ resume }) => resume[0].payload)).toEqual(['yes', 'no']);
  });

  test('one that asks for values is a question even beside a call, and can be asked again', async () => {
    const properties = { size: { enum: [1, 2] }, tags: { type: 'array' }, day: { type: 'string', format: 'date' } };
    const question = { ...APPROVAL, message: 'Details?', responseSchema: { type: 'object', properties } };
    const { chat, bodies } = await afterFirst([
      [STARTED, ...CALL, pauseOn(question)],
      [STARTED, pauseOn(question)],
    ]);
    expect(chat.tool('staging')?.approval).toBeUndefined();
    expect(chat.parts('input-request')[0].fields?.map(({ type }) => type)).toEqual(['choice', 'text', 'date']);
    const answer = (tags: string) =>
      chat.snapshot.inputRequests!.respond({ requestId: 'i', revision: 0, values: { size: '2', tags } });
    await expect(answer('a, b')).rejects.toThrow('Write tags as JSON.');
    await answer('["a"]');
    await chat.idle();
    expect(bodies[1].resume[0].payload).toEqual({ size: 2, tags: ['a'] });
    expect(chat.parts('input-request')).toMatchObject([
      { revision: 0, state: 'answered' },
      { revision: 1, state: 'pending' },
    ]);
  });
});

test("the server's cancellation reads as stopped, and its error keeps its code", async () => {
  const { chat } = await afterFirst([
    [STARTED, ...say('m', 'Half'), { ...FINISHED, outcome: { type: 'cancelled' } }],
    [STARTED, ...say('n', 'Half'), { type: 'RUN_ERROR', message: 'No credit.', code: 'quota' }],
  ]);
  expect(chat.replies[0].status).toBe('stopped');
  await chat.send('echo');
  await chat.idle();
  expect([chat.replies[0].status, chat.snapshot.controller.error]).toEqual([
    'error',
    { message: 'No credit.', code: 'quota' },
  ]);
});

test('shared state stays out of the transcript, is saved, and goes back with the parameters', async () => {
  const events = [
    STARTED,
    { type: 'STATE_SNAPSHOT', snapshot: { count: 1 } },
    { type: 'STATE_DELTA', delta: [{ op: 'replace', path: '/count', value: 2 }] },
    FINISHED,
  ];
  const first = await afterFirst([events]);
  expect(first.chat.replies).toEqual([]);
  const parameters = () => ({ forwardedProps: { plan: 'pro' } });
  const { bodies } = await afterFirst([[STARTED, FINISHED]], { saved: first.runtime.save(), parameters });
  expect(bodies[0]).toMatchObject({ state: { count: 2 }, forwardedProps: { plan: 'pro' } });
});

describe("the application's own agent", () => {
  const createAgent = () => new HttpAgent({ url: backend.proxy.url });

  test('shows the runs and the decisions that the application starts', async () => {
    backend.proxy.reframe();
    const agent = createAgent();
    const { chat } = await backend.open({ agent });
    agent.addMessage({ id: 'u', role: 'user', content: 'tool own' });
    await agent.runAgent();
    const { approvalId } = await chat.decision('staging', false);
    await agent.runAgent({ resume: [{ interruptId: approvalId, status: 'resolved', payload: { approved: false } }] });
    await chat.finished(WORDS.afterTools);
    expect(chat.tool('staging')).toMatchObject({ state: 'cancelled', approval: { state: 'denied' } });
  });

  test('reads its abort as a stop, and gets its own fetch back', async () => {
    const agent = createAgent();
    const { fetch } = agent;
    const { chat, runtime } = await backend.open({ agent });
    await chat.hold();
    agent.abortRun();
    await chat.idle();
    expect([chat.snapshot.controller.status, chat.replies[0].status]).toEqual(['ready', 'stopped']);
    runtime.dispose();
    expect([agent.fetch, agent.subscribers]).toEqual([fetch, []]);
  });

  test('is not sent to once it has moved to another thread', async () => {
    const agent = createAgent();
    const { chat } = await backend.open({ agent });
    agent.threadId = 'other';
    await expect(chat.snapshot.controller.send({ text: 'Hi' })).rejects.toMatchObject({ code: 'stale' });
    expect(agent.messages).toEqual([]);
  });
});

test('the projection keeps order, partial arguments and unmatched results, and no encrypted value', () => {
  const call = (id: string, json: string) => ({ id, type: 'function', function: { name: 'find', arguments: json } });
  const messages: any[] = [
    { id: 'd', role: 'developer', content: 'Be brief.' },
    { id: 'r', role: 'reasoning', content: 'Summary', encryptedValue: 'sealed' },
    { id: 'a', role: 'assistant', content: 'Looking.', toolCalls: [call('c', '{}'), call('partial', '{"q":"a}')] },
    { id: 't', role: 'tool', toolCallId: 'nobody', content: 'lost' },
  ];
  const projected = projectAgUi({ messages, interrupts: [APPROVAL] }, { classifyReasoning: () => 'summary' });
  expect(projected).toMatchObject([
    { actor: 'system' },
    { parts: [{ type: 'reasoning', text: 'Summary' }] },
    { parts: [{ text: 'Looking.' }, { state: 'approval' }, { state: 'input-streaming', input: '{"q":"a}' }] },
    { parts: [{ type: 'unknown' }] },
  ]);
  expect(JSON.stringify(projected)).not.toContain('sealed');
});
