// Streams in the manner of each framework's server, written from its source.

import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';
import { describe, expect, test } from 'vitest';
import { FINISHED, pauseOn, replay, say, STARTED } from '../../../integration/backends/support/ag-ui-events.js';
import { callEvents, openWith, throughJson } from '../shared/ag-ui-wire.js';

const open = openWith(createAgUiRuntime);
const ARGS = { target: 'staging', notify: true };
const CALL = callEvents(JSON.stringify(ARGS));
const custom = (name, value, rawEvent?) => ({ type: 'CUSTOM', name, value, rawEvent });
const snapshot = (...messages) => ({ type: 'MESSAGES_SNAPSHOT', messages });

/** Plays a first run and reloads. Responding gives the request that the server then got. */
async function after(events, options = {}) {
  const first = typeof events === 'function' ? (body) => [STARTED, ...events(body)] : [STARTED, ...events];
  const { fetch, bodies } = replay(first, [STARTED, ...say('n', 'Done.'), FINISHED]);
  const before = open({ fetch, ...options });
  await before.ask('Go');
  const { chat, ask, runtime } = open({ fetch, ...options, saved: throughJson(before.runtime.save()) });
  expect(chat.snapshot.messages).toEqual(before.chat.snapshot.messages);
  const sent = () => chat.finished('Done.').then(() => bodies[1]);
  async function decide(target, approved, more = {}) {
    await chat.snapshot.controller.respondToToolApproval({ ...(await chat.decision(target, approved)), ...more });
  }
  async function answer(answer, index = 0) {
    const { requestId, revision } = chat.parts('input-request')[index];
    await chat.snapshot.inputRequests.respond({ requestId, revision, values: { answer } });
  }
  return {
    chat,
    ask,
    runtime,
    decide,
    answer,
    sent,
    types: chat.replies.flatMap(({ parts }) => parts.map(({ type }) => type)),
  };
}

describe('LangGraph in Python', () => {
  const review = {
    action_requests: [
      { name: 'deploy', args: { target: 'production' }, description: 'Customers will see this.' },
      {
        name: 'deploy',
        args: ARGS,
        description: "Tool execution requires approval\n\nTool: deploy\nArgs: {'target': 'staging'}",
      },
    ],
    review_configs: [{ action_name: 'deploy', allowed_decisions: ['approve', 'edit', 'reject'] }],
  };
  const calls = [...CALL, ...callEvents('{"target":"production"}', 'd')];
  const announce = (value, id?) =>
    custom('on_interrupt', typeof value === 'string' ? value : JSON.stringify(value), id && { id, value });
  const outcome = (raw, id) => ({ id, reason: 'langgraph:interrupt', metadata: { langgraph: { raw } } });
  const decisions = [
    { type: 'reject', message: 'Not yet' },
    { type: 'edit', edited_action: { name: 'deploy', args: { target: 'staging', notify: false } } },
  ];

  test.for([
    ['by default', [announce(review, 'i'), FINISHED], { command: { resume: { i: { decisions } } } }, undefined],
    ['with no raw event', [announce(review), FINISHED], { command: { resume: { decisions } } }, undefined],
    [
      'in the outcome',
      [announce(review, 'i'), pauseOn(outcome(review, 'i'))],
      {},
      [{ interruptId: 'i', status: 'resolved', payload: { decisions } }],
    ],
  ] as const)(
    'a review %s is a card for each action, answered in their order',
    async ([, end, forwardedProps, resume]) => {
      const { chat, decide, sent, types } = await after([...calls, ...end]);
      expect(types).toEqual(['tool', 'tool']);
      expect(chat.parts('tool').map(({ approval }) => [approval.description, approval.editable])).toEqual([
        [undefined, ['target', 'notify']],
        ['Customers will see this.', ['target']],
      ]);
      await decide('staging', true, { input: { notify: false } });
      await decide('production', false, { reason: 'Not yet' });
      const body = await sent();
      expect([body.forwardedProps, body.resume]).toEqual([forwardedProps, resume]);
    },
  );

  test('an action whose arguments are not those of a call on screen is a question that spells them out', async () => {
    const other = { action_requests: [{ name: 'deploy', args: { target: 'moon' } }] };
    const { chat, answer, sent } = await after([...CALL, announce(other, 'i'), FINISHED]);
    expect([chat.tool('staging').approval, chat.parts('input-request')[0].prompt]).toEqual([
      undefined,
      expect.stringContaining('moon'),
    ]);
    await answer('reject');
    expect((await sent()).forwardedProps.command.resume).toEqual({ i: { decisions: [{ type: 'reject' }] } });
  });

  test('parallel questions are answered by their IDs, beside `body`', async () => {
    const asked = pauseOn(outcome('Age?', 'a'), outcome({ question: 'Colour?', options: ['red'] }, 'b'));
    const { chat, answer, sent } = await after([asked], { body: { plan: 'pro' } });
    expect(chat.parts('input-request').map(({ prompt }) => prompt)).toEqual(['Age?', 'Colour?']);
    await answer('42');
    await answer('red', 1);
    const { forwardedProps, resume } = await sent();
    expect([forwardedProps, resume]).toEqual([{ plan: 'pro', command: { resume: { a: '42', b: 'red' } } }, undefined]);
  });

  test("the application's own run may answer an announced interrupt", async () => {
    const { chat, runtime, sent } = await after([announce('Age?', 'i'), FINISHED]);
    await runtime.agent.runAgent({ forwardedProps: { command: { resume: '42' } } });
    expect((await sent()).forwardedProps.command.resume).toBe('42');
    expect(chat.parts('input-request')[0].state).not.toBe('pending');
  });

  test("a failed tool shows its cause, and the model's instructions do not show", async () => {
    const toolCalls = [{ id: 'c', type: 'function', function: { name: 'deploy', arguments: '{}' } }];
    const { chat } = await after(
      ({ messages }) => [
        custom('PredictState', []),
        snapshot(
          { id: 'context', role: 'system', content: 'App Context: {}' },
          ...messages,
          { id: 'm', role: 'assistant', toolCalls },
          { id: 't', role: 'tool', toolCallId: 'c', content: 'No such target.', error: 'error' },
        ),
        FINISHED,
      ],
      { messages: [{ id: 'notice', role: 'system', content: 'Welcome back.' }] },
    );
    expect(chat.snapshot.messages).toMatchObject([
      { id: 'notice' },
      { actor: 'user' },
      { parts: [{ error: 'No such target.' }] },
    ]);
  });
});

test("CrewAI's pause shows the output under review, and is answered in `resume`", async () => {
  const interrupt = {
    id: 'flow',
    reason: 'crewai:human_feedback',
    message: 'Publish this?',
    responseSchema: { type: 'string', enum: ['publish', 'revise'] },
    metadata: { crewai: { output: 'A draft.' } },
  };
  const { chat, answer, sent } = await after([custom('on_interrupt', interrupt), FINISHED]);
  expect(chat.replies[0].parts).toMatchObject([{ prompt: 'Publish this?\n\nA draft.', fields: [{ type: 'choice' }] }]);
  await answer('revise');
  expect((await sent()).resume).toEqual([{ interruptId: 'flow', status: 'resolved', payload: 'revise' }]);
});

describe('Mastra', () => {
  const details = {
    type: 'mastra_suspend',
    toolCallId: 'c',
    toolName: 'deploy',
    args: ARGS,
    suspendPayload: { message: 'Sure?' },
    runId: 'r',
  };

  test('before version 2, a suspended tool is announced, and answered with a command', async () => {
    const resumeSchema = JSON.stringify({ type: 'object', properties: { approved: { type: 'boolean' } } });
    const { chat, decide, sent } = await after([
      custom('on_interrupt', JSON.stringify({ ...details, resumeSchema })),
      FINISHED,
    ]);
    expect(chat.replies[0].parts).toMatchObject([
      { toolName: 'deploy', input: ARGS, approval: { description: 'Sure?' } },
    ]);
    await decide('staging', true);
    expect((await sent()).forwardedProps.command).toMatchObject({
      resume: { approved: true },
      interruptEvent: details,
    });
  });

  test('a suspended tool with no schema is a question, since any answer lets it go on', async () => {
    const { chat } = await after([
      pauseOn({ id: 'r::c', reason: 'mastra:tool_suspend', toolCallId: 'c', metadata: { mastra: details } }),
    ]);
    expect(chat.replies[0].parts).toMatchObject([{ toolName: 'deploy', state: 'input' }, { prompt: 'Sure?' }]);
  });

  test('its finish reason is the ending', async () => {
    const { chat } = await after([
      ...say('m', 'Half'),
      { ...FINISHED, metadata: { mastra: { finishReason: 'length' } } },
    ]);
    expect(chat.replies[0].ending).toBe('length');
  });
});

describe('Microsoft Agent Framework', () => {
  const properties = { accepted: { type: 'boolean' }, target: { type: 'string' }, notify: { type: 'boolean' } };
  const responseSchema = { type: 'object', properties, required: ['accepted'], additionalProperties: false };
  const [start, ...rest] = callEvents('{"function_call_id":"c"}', 'copy');
  const copy = { id: 'copy', type: 'function', function: { name: 'confirm_changes', arguments: '{}' } };
  const call = { id: 'c', type: 'function', function: { name: 'deploy', arguments: JSON.stringify(ARGS) } };
  const events = ({ messages }) => [
    ...CALL,
    custom('function_approval_request', { id: 'c' }),
    { ...start, toolCallName: 'confirm_changes' },
    ...rest,
    custom('usage', { input_token_count: 7, output_token_count: 3 }),
    snapshot(...messages, { id: 'm', role: 'assistant', toolCalls: [call, copy] }),
    pauseOn({ id: 'c', reason: 'tool_call', toolCallId: 'c', message: 'Approve running deploy?', responseSchema }),
  ];

  test.for([
    [false, { reason: 'No' }, { accepted: false }],
    [true, { input: { notify: false } }, { accepted: true, notify: false }],
  ] as const)('an approval is one card, and approved: %s is `accepted`', async ([approved, more, payload]) => {
    const { chat, decide, sent } = await after(events);
    expect(chat.replies).toMatchObject([
      { usage: { inputTokens: 7, outputTokens: 3 }, parts: [{ toolName: 'deploy' }] },
    ]);
    expect(chat.tool('staging').approval).toEqual({
      id: 'c',
      state: 'pending',
      takesReason: false,
      editable: ['target', 'notify'],
    });
    await decide('staging', approved, more);
    expect((await sent()).resume[0].payload).toEqual(payload);
  });
});

test("Strands' own interrupt asks what its metadata says", async () => {
  const { chat, answer, sent } = await after([
    pauseOn({ id: 'i', reason: 'ask-region', metadata: { reason: { question: 'Where?' } } }),
  ]);
  expect(chat.parts('input-request')[0].prompt).toBe('Where?');
  await answer('Here');
  expect((await sent()).resume[0].payload).toBe('Here');
});

describe('any server', () => {
  test("an interrupt's message is the card's warning, and `editedArgs` holds all the arguments", async () => {
    const responseSchema = { type: 'object', properties: { approved: {}, editedArgs: {} }, required: ['approved'] };
    const interrupt = {
      id: 'i',
      reason: 'tool_call',
      toolCallId: 'c',
      message: 'This cannot be undone.',
      responseSchema,
    };
    const { chat, decide, sent } = await after([...CALL, pauseOn(interrupt)]);
    expect(chat.tool('staging').approval).toMatchObject({
      description: 'This cannot be undone.',
      editable: ['target', 'notify'],
    });
    await decide('staging', true, { input: { notify: false } });
    expect((await sent()).resume[0].payload).toEqual({ approved: true, editedArgs: { ...ARGS, notify: false } });
    expect(chat.tool('staging').input.notify).toBe(false);
  });

  test("a run's usage is the sum over its models, and thoughts in the text stay hidden", async () => {
    const usage = [
      { inputTokens: 5, outputTokens: 2, cachedInputTokens: 1 },
      { inputTokens: 3, outputTokens: 1 },
    ];
    const { chat } = await after([...say('m', '<think>Hm.</think>Hi'), { ...FINISHED, usage }]);
    expect(chat.replies[0].parts).toMatchObject([{ text: 'Hi' }]);
    expect(chat.replies[0].usage).toEqual({ inputTokens: 8, outputTokens: 3, cachedInputTokens: 1 });
  });

  test("an image in a tool's result shows as a file", async () => {
    const content = [
      { type: 'text', text: 'Drawn.' },
      { type: 'image', source: { type: 'data', value: 'AAAA', mimeType: 'image/png' } },
    ];
    const { chat } = await after([
      ...CALL,
      { type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'c', content },
      FINISHED,
    ]);
    expect([chat.tool('staging').output, chat.parts('file')[0].url]).toEqual(['Drawn.', 'data:image/png;base64,AAAA']);
  });
});
