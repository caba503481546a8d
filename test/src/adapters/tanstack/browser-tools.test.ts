import { randomUUID } from 'node:crypto';
import { createTanStackRuntime } from '@ghost-ui/core/adapters/tanstack';
import {
  chat,
  chatParamsFromRequestBody,
  defineAgent,
  mergeAgentTools,
  toolDefinition,
  toServerSentEventsResponse,
} from '@tanstack/ai';
import { fakeText } from '@tanstack/ai/testing';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { describeBrowserTools } from '../browser-tools.js';
import { eventsOfReply, openWith, url } from '../shared/ag-ui-wire.js';

/** TanStack AI's own server around `model`. With `delegates`, a subagent does all the work. */
function routeOf(model, serverTools = [], delegates = false) {
  return async (_address, init) => {
    const {
      tools: declared,
      messages,
      threadId,
      runId,
      parentRunId,
      resume,
    } = await chatParamsFromRequestBody(JSON.parse(init.body));
    const adapter = fakeText();
    adapter.chatStream = async function* ({ messages, tools }: any): any {
      const reply = model({
        tools: tools.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema })),
        results: messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
      });
      yield { type: 'RUN_STARTED', runId, threadId };
      yield* eventsOfReply(reply, randomUUID());
      const usage = { promptTokens: 10, completionTokens: 2, totalTokens: 12 };
      yield {
        type: 'RUN_FINISHED',
        runId,
        threadId,
        usage,
        finishReason: Array.isArray(reply) ? 'tool_calls' : 'stop',
      };
    };
    const tools = mergeAgentTools(serverTools, declared);
    function run({ messages, threadId, runId, parentRunId, subagentRunId, resume }) {
      return chat({ adapter, messages, tools, threadId, runId, parentRunId, subagentRunId, resume } as any);
    }
    const agents = [defineAgent({ name: 'helper', description: 'Helps.', run } as any)];
    const subagents = delegates ? { agents, router: () => 'helper' } : undefined;
    return toServerSentEventsResponse(
      chat({ adapter, messages, tools, threadId, runId, parentRunId, resume, subagents, debug: false } as any),
    );
  };
}

describeBrowserTools('TanStack AI', ({ model, ...options }) =>
  createTanStackRuntime({ ...options, url, fetch: routeOf(model) }),
);

test("a call with the ID of an earlier turn's runs, and nothing shows that the model said to the earlier result", async () => {
  const replies = [
    [{ id: 'c', name: 'pay', input: { to: 'alice' } }],
    'First.',
    [{ id: 'c', name: 'pay', input: { to: 'bob' } }],
  ];
  const model = ({ results }) => replies.shift() ?? results.join(', ');
  const tools = { pay: { execute: ({ to }) => `paid ${to}` } };
  const { chat, ask } = openWith(createTanStackRuntime)({ fetch: routeOf(model), tools });
  await ask('Pay Alice');
  await chat.finished('First.');
  await ask('Pay Bob');
  await chat.finished('paid alice, paid bob');
  expect(chat.snapshot.messages.flatMap(({ parts }) => parts.filter(({ type }) => type === 'tool'))).toMatchObject([
    { input: { to: 'alice' }, output: 'paid alice' },
    { input: { to: 'bob' }, output: 'paid bob' },
  ]);
});

/** Asks a model that makes these calls, and then says "Done.". */
async function afterCalls(names, definition = {}, options = {}) {
  const execute = vi.fn(({ target }) => `Deployed to ${target}.`);
  const inputSchema = z.object({ target: z.string() });
  const deploy = toolDefinition({ name: 'deploy', description: '', inputSchema, needsApproval: true, ...definition });
  const calls = names.map((name) => ({ id: name, name, input: name === 'deploy' ? { target: 'staging' } : {} }));
  const model = vi.fn(() => 'Done.').mockReturnValueOnce(calls);
  const opened = openWith(createTanStackRuntime)({ fetch: routeOf(model, [deploy.server(execute)]), ...options });
  await opened.ask('Go');
  async function decide(approved, more = {}) {
    await opened.chat.snapshot.controller.respondToToolApproval({
      ...(await opened.chat.decision('staging', approved)),
      ...more,
    });
    await opened.chat.finished('Done.');
    return model.mock.lastCall[0].results;
  }
  return { ...opened, execute, decide };
}

test("a browser tool's result goes with the decision on the server's own call", async () => {
  const { decide } = await afterCalls(['look', 'deploy'], {}, { tools: { look: { execute: () => 'seen' } } });
  expect((await decide(true)).toSorted()).toEqual(['Deployed to staging.', 'seen']);
});

test('the model gets the reason for a denial whose schema takes one', async () => {
  const approvalSchema = { reject: z.object({ reason: z.string() }) };
  const { chat, execute, decide } = await afterCalls(['deploy'], { approvalSchema });
  expect(chat.tool('staging').approval.takesReason).toBeUndefined();
  expect(await decide(false, { reason: 'Not on a Friday' })).toEqual([expect.stringContaining('Not on a Friday')]);
  expect(execute).not.toHaveBeenCalled();
  expect(chat.parts('tool')).toMatchObject([{ state: 'cancelled', approval: { state: 'denied' } }]);
});

test('the tool runs with the arguments that the reader changed', async () => {
  const { chat, decide } = await afterCalls(['deploy']);
  expect(chat.tool('staging').approval).toEqual({
    id: 'approval_deploy',
    state: 'pending',
    takesReason: false,
    editable: ['target'],
  });
  expect(await decide(true, { input: { target: 'test' } })).toEqual(['Deployed to test.']);
  expect(chat.parts('tool')).toMatchObject([{ input: { target: 'test' }, state: 'output' }]);
});

test('the usage of a reply counts each call of the model once', async () => {
  const { chat } = await afterCalls(['deploy'], { needsApproval: false });
  expect(chat.replies.flatMap(({ usage }) => usage ?? [])).toEqual([{ inputTokens: 20, outputTokens: 4 }]);
});

test("a subagent's call runs in the browser, and its text shows", async () => {
  const model = vi.fn(() => 'Done.').mockReturnValueOnce([{ id: 'c', name: 'look', input: {} }]);
  const tools = { look: { execute: () => 'seen' } };
  const { chat, ask } = openWith(createTanStackRuntime)({ fetch: routeOf(model, [], true), tools });
  await ask('Go');
  expect(chat.replies.flatMap(({ parts }) => parts)).toMatchObject([
    { type: 'activity', label: 'helper', state: 'complete' },
    { toolName: 'look', output: 'seen' },
    { text: 'Done.' },
  ]);
  expect(model.mock.lastCall[0].results).toEqual(['seen']);
});
