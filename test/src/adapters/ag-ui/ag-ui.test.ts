import { AbstractAgent, transformHttpEventStream } from '@ag-ui/client';
import { createAgUiRuntime, projectAgUi } from '@ghost-ui/core/adapters/ag-ui';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../../../src/testing/probe.js';
import { createRoute } from '../../../integration/backends/ag-ui/server.js';
import { FINISHED, pauseOn, replay, say, STARTED } from '../../../integration/backends/support/ag-ui-events.js';
import { callEvents, describeWire, openWith } from '../shared/ag-ui-wire.js';

describeWire({
  create: createAgUiRuntime,
  createRoute,
  lacks: { reconnect: 'A run cannot be rejoined.', finishReasons: 'The protocol has no finish reason.' },
  message: (id, role, content) => ({ id, role, content }),
  nativeMessages: ({ agent }) => agent.messages,
});

const open = openWith(createAgUiRuntime);
const CALL = callEvents('{"target":"staging"}');
const APPROVAL = { id: 'i', reason: 'tool_call', toolCallId: 'c' };
const RESULT = { type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'c', content: 'Not run.' };

/** Opens a runtime on these responses, and waits for the first. */
async function afterFirst(responses: Parameters<typeof replay>, options = {}) {
  const { fetch, bodies } = replay(...responses);
  const opened = open({ fetch, ...options });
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

  test('a decision that the server answers with an error may have run, and can be sent again', async () => {
    const approvalPayload = ({ approved }: any) => (approved ? 'yes' : 'no');
    const refusal = [STARTED, { type: 'RUN_ERROR', message: 'Bad payload.' }];
    const responses = [[STARTED, ...CALL, pauseOn(APPROVAL)], refusal, [STARTED, RESULT, FINISHED]];
    const { chat, bodies } = await afterFirst(responses, { approvalPayload });
    await chat.decide('staging', true);
    await chat.idle();
    expect(chat.snapshot.controller.error?.message).toBe('Bad payload.');
    expect(chat.tool('staging').approval).toMatchObject({ state: 'approved', unconfirmed: { stage: 'unknown' } });
    await chat.snapshot.controller.sendAgain({ messageId: 'm', requestId: 'i' });
    await chat.idle();
    expect(bodies.slice(1).map(({ resume }) => resume[0].payload)).toEqual(['yes', 'yes']);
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
  expect(first.chat.replies).toMatchObject([{ ending: 'empty', parts: [] }]);
  const parameters = () => ({ forwardedProps: { plan: 'pro' } });
  const { bodies } = await afterFirst([[STARTED, FINISHED]], { saved: first.runtime.save(), parameters });
  expect(bodies[0]).toMatchObject({ state: { count: 2 }, forwardedProps: { plan: 'pro' } });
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

describe('a repeated call ID', () => {
  const other = callEvents('{"target":"production"}');
  const inputs = (chat) => chat.parts('tool').map(({ input, state }) => [input.target, state]);

  test('in a later turn is a new call, and the server gets its own IDs back', async () => {
    const { chat, ask, bodies } = await afterFirst([
      [STARTED, ...CALL, RESULT, FINISHED],
      [STARTED, ...other, pauseOn(APPROVAL)],
      ({ messages }) => [STARTED, { type: 'MESSAGES_SNAPSHOT', messages }, { ...RESULT, content: 'Ran.' }, FINISHED],
    ]);
    await ask('again');
    expect(inputs(chat)).toEqual([
      ['staging', 'output'],
      ['production', 'approval'],
    ]);
    await chat.decide('production', true);
    await chat.idle();
    expect(bodies[2].messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id))).toEqual(['c', 'c']);
    expect(chat.parts('tool').map(({ output }) => output)).toEqual(['Not run.', 'Ran.']);
  });

  test('is the same call if the server sends it again as it resumes', async () => {
    const { chat } = await afterFirst([
      [STARTED, ...CALL, pauseOn(APPROVAL)],
      [STARTED, ...CALL, RESULT, FINISHED],
    ]);
    await chat.decide('staging', true);
    await chat.idle();
    expect(inputs(chat)).toEqual([['staging', 'output']]);
  });

  test('with other arguments is asked about afresh, and does not take over the earlier approval', async () => {
    const { chat } = await afterFirst([
      [STARTED, ...CALL, pauseOn(APPROVAL)],
      [STARTED, ...other, pauseOn(APPROVAL)],
    ]);
    await chat.decide('staging', true);
    await chat.decision('production', true);
    expect(chat.parts('tool').map(({ approval }) => approval.state)).toEqual(['approved', 'pending']);
  });

  test.for([[[APPROVAL]], [[APPROVAL, APPROVAL]]])(
    'is not offered when an answer could mean either call',
    async ([asked]) => {
      const { chat, ask } = await afterFirst([
        [STARTED, ...CALL, ...other, pauseOn(...asked)],
        [STARTED, ...say('n', 'Hi'), FINISHED],
      ]);
      expect(chat.snapshot.controller.error.code).toBe('ambiguous-request');
      expect(inputs(chat)).toEqual([
        ['staging', 'input'],
        ['production', 'input'],
      ]);
      await ask('next');
      expect(textOf(chat.replies)).toBe('Hi');
    },
  );
});

test('a text that comes in chunk events stays out of an earlier reply with its ID', async () => {
  const reply = (delta) => [STARTED, { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta }, FINISHED];
  const { chat, ask } = await afterFirst([reply('One'), reply('Two')]);
  await ask('next');
  expect(chat.snapshot.messages.map((message) => textOf([message]))).toMatchObject({ 1: 'One', 3: 'Two' });
});

test('an agent that is not an HTTP one, and ignores `abortRun`, can be stopped before it has begun', async () => {
  class SilentAgent extends AbstractAgent {
    run = () => transformHttpEventStream({ subscribe: () => ({ unsubscribe() {} }) } as any);
  }
  const { chat, runtime } = open({ agent: new SilentAgent() });
  void chat.snapshot.controller.send({ text: 'Hi' });
  await chat.snapshot.controller.stop();
  expect([chat.snapshot.controller.status, chat.replies[0].ending, runtime.agent.isRunning]).toEqual([
    'ready',
    'stopped',
    false,
  ]);
});
