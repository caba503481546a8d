import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { MISSING_RESULT } from '../../../../runtime/adapter/tools.js';
import { Probe } from '../../../../src/testing/probe.js';
import { text } from '../../../runtime/host.js';
import { describeBrowserTools } from '../browser-tools.js';

const callsIn = (messages) => messages.flatMap(({ parts }) => parts.filter(({ type }) => type === 'tool'));
const callPart = ({ id, name, input }) => ({ type: 'tool', toolCallId: id, toolName: name, input, state: 'input' });

function createRuntime({ model, ...options }) {
  return createLocalRuntime({
    ...options,
    async *run({ messages, tools }) {
      const told = ({ output, error }) => JSON.stringify(output ?? error ?? MISSING_RESULT.undecided);
      const reply = model({ tools, results: callsIn(messages).map(told) });
      yield* typeof reply === 'string' ? [reply] : reply.map(callPart);
    },
  });
}

describeBrowserTools('local', createRuntime, { keepsToolResults: false });

function watch(runtime) {
  onTestFinished(runtime.dispose);
  return new Probe(runtime, 5000);
}

test('a Standard Schema describes the arguments, and bad ones never reach the tool', async () => {
  const pay = { parameters: z.object({ amount: z.number() }), execute: vi.fn(() => undefined) };
  const inputs = [{ amount: '5' }, 'broken {', { amount: 5 }];
  const model = vi.fn(() => 'Done.');
  model.mockReturnValueOnce(inputs.map((input, index) => ({ id: `call-${index}`, name: 'pay', input })));
  const chat = watch(createRuntime({ model, tools: { pay } }));
  await chat.snapshot.controller.send({ text: 'Go' });
  await chat.finished('Done.');
  expect(model.mock.calls[0][0].tools[0].parameters).toMatchObject({ properties: { amount: { type: 'number' } } });
  expect(chat.parts('tool').map(({ state }) => state)).toEqual(['error', 'error', 'output']);
  expect(pay.execute.mock.calls.map(([input]) => input)).toEqual([{ amount: 5 }]);
});

test.for([
  ['a default', z.object({ force: z.boolean().default(true) }), {}],
  ['a conversion', z.object({ force: z.stringbool() }), { force: 'yes' }],
  ['a conversion that takes time', z.object({ force: z.string().transform(async () => true) }), { force: 'yes' }],
])('needsApproval is not bypassed by %s in the schema', async ([, parameters, input]) => {
  const push = { parameters, needsApproval: ({ force }) => force === true, execute: vi.fn() };
  const model = vi.fn(() => 'Done.').mockReturnValueOnce([{ id: 'call', name: 'push', input }]);
  const chat = watch(createRuntime({ model, tools: { push } }));
  await chat.snapshot.controller.send({ text: 'Go' });
  await chat.idle();
  expect([chat.parts('tool')[0].state, push.execute.mock.calls]).toEqual(['approval', []]);
});

test('the model is told that a tool ran although its result is not JSON', async () => {
  const model = vi.fn(() => 'Done.').mockReturnValueOnce([{ id: 'call', name: 'pay', input: {} }]);
  const chat = watch(createRuntime({ model, tools: { pay: { execute: () => ({ balance: 5n }) } } }));
  await chat.snapshot.controller.send({ text: 'Go' });
  await chat.finished('Done.');
  expect(model.mock.calls[1][0].results).toEqual([expect.stringContaining('The tool ran')]);
});

test('an open call in the history does not run, not even after a retry that is undone', async () => {
  const pay = { execute: vi.fn() };
  const open = { id: 'a', actor: 'assistant', parts: [callPart({ id: 'call', name: 'pay', input: {} })] };
  const chat = watch(createRuntime({ model: () => [], tools: { pay }, messages: [text('u', 'user', 'Go'), open] }));
  await expect(chat.snapshot.controller.retry()).rejects.toMatchObject({ code: 'empty' });
  expect([chat.snapshot.controller.status, chat.parts('tool')[0].state]).toEqual(['ready', 'input']);
  expect(pay.execute).not.toHaveBeenCalled();
});

test("the backend's own decision is held until the browser's approved call has its result", async () => {
  const contexts = [];
  const runtime = createLocalRuntime({
    tools: { pay: { needsApproval: true, execute: () => 'paid' } },
    async *run(context) {
      if (contexts.push(context) > 1) return yield 'Done.';
      yield callPart({ id: 'browser', name: 'pay', input: {} });
      yield { ...callPart({ id: 'server', name: 'ship' }), state: 'approval', approval: { id: 'a', state: 'pending' } };
    },
  });
  const chat = watch(runtime);
  await chat.snapshot.controller.send({ text: 'Go' });
  await chat.idle();
  for (const { toolCallId, approval } of chat.parts('tool')) {
    const decision = { messageId: chat.replies[0].id, toolCallId, approvalId: approval.id, approved: true };
    await chat.snapshot.controller.respondToToolApproval(decision);
  }
  await chat.finished('Done.');
  expect(contexts.slice(1)).toMatchObject([{ decisions: [{ toolCallId: 'server' }] }]);
  expect(callsIn(contexts[1].messages)[0].output).toBe('paid');
});

test('two whole calls under one ID both run', async () => {
  const model = vi.fn(() => 'Done.');
  model.mockReturnValueOnce(['alice', 'bob'].map((to) => ({ id: 'call', name: 'pay', input: { to } })));
  const chat = watch(createRuntime({ model, tools: { pay: { execute: ({ to }) => to } } }));
  await chat.snapshot.controller.send({ text: 'Go' });
  await chat.finished('Done.');
  expect(chat.parts('tool').map(({ output }) => output)).toEqual(['alice', 'bob']);
});
