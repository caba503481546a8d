import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { Chat } from '@ai-sdk/react';
import { createUIMessageStreamResponse, DefaultChatTransport } from 'ai';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Probe } from '../../../../src/testing/probe.js';
import { deferred } from '../../../runtime/host.js';

const pay = (to) => ({ type: 'tool-input-available', toolCallId: 'call', toolName: 'pay', input: { to } });

/** Answers each request with the next of these steps. */
function createFetch(steps) {
  return vi.fn(async () => {
    const chunks = [{ type: 'start' }, { type: 'start-step' }, ...(steps.shift() ?? []), { type: 'finish' }];
    return createUIMessageStreamResponse({ stream: ReadableStream.from(chunks) });
  });
}

test('a call that a retry drops leaves its denial to no later call with the same ID', async () => {
  const fetch = createFetch([[pay('alice')], [pay('bob')], [], [pay('carol')]]);
  const runtime = createAiSdkRuntime({ url: '/chat', fetch, tools: { pay: { needsApproval: true, execute() {} } } });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime, 5000);
  await chat.snapshot.controller.send({ text: 'Go' });
  for (const approved of [true, false]) {
    const isAsked = ({ state }) => state === 'approval';
    const { toolCallId, approval } = await chat.until('the card', () => chat.parts('tool').find(isAsked));
    const decision = { messageId: chat.replies[0].id, toolCallId, approvalId: approval.id, approved };
    await chat.snapshot.controller.respondToToolApproval(decision);
  }
  await chat.idle();
  await chat.snapshot.controller.retry();
  await chat.idle();
  expect(chat.parts('tool').map(({ input, state }) => [input.to, state])).toEqual([
    ['alice', 'output'],
    ['carol', 'approval'],
  ]);
});

test("dispose aborts a tool, although the application's own chat lives on", async () => {
  const fetch = createFetch([[pay('alice')]]);
  const execute = vi.fn(() => deferred().promise);
  const chat = new Chat({ transport: new DefaultChatTransport({ api: '/chat', fetch }) });
  const runtime = createAiSdkRuntime({ chat, tools: { pay: { execute } } });
  await runtime.getSnapshot().controller.send({ text: 'Go' });
  await vi.waitFor(() => expect(execute).toHaveBeenCalled(), 5000);
  runtime.dispose();
  expect(execute.mock.calls[0][1].signal.aborted).toBe(true);
});
