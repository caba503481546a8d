import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { createUIMessageStreamResponse, readUIMessageStream, streamText, tool, toUIMessageStream } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { deferred } from '../../../runtime/host.js';

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const call = (toolCallId, toolName, input) => ({
  type: 'tool-call',
  toolCallId,
  toolName,
  input: JSON.stringify(input),
});

/** An agent whose `task` tool runs another one, as the SDK's guide to sub-agents does. */
function agent(prompt, hold) {
  async function* chunks() {
    if (prompt === 'Go') yield* [call('one', 'task', { prompt: 'delegate' }), call('two', 'task', { prompt: 'pay' })];
    else if (prompt === 'delegate') yield call('one', 'task', { prompt: 'answer' });
    else if (prompt === 'pay') yield call('one', 'pay', {});
    else {
      yield* ['start', 'delta', 'end'].map((edge) => ({ type: `reasoning-${edge}`, id: 'r', delta: 'Secret.' }));
      yield* ['start', 'delta'].map((edge) => ({ type: `text-${edge}`, id: 't', delta: 'Found' }));
      await hold;
      yield* ['delta', 'end'].map((edge) => ({ type: `text-${edge}`, id: 't', delta: ' it.' }));
    }
    yield { type: 'finish', finishReason: { unified: prompt === 'answer' ? 'stop' : 'tool-calls' }, usage };
  }
  const task = tool({
    inputSchema: z.object({ prompt: z.string() }),
    async *execute(input) {
      yield* readUIMessageStream({ stream: agent(input.prompt, hold) });
    },
  });
  const tools = { task, pay: tool({ inputSchema: z.object({}), execute: async () => 'Paid' }) };
  const model = new MockLanguageModelV4({ doStream: async () => ({ stream: ReadableStream.from(chunks()) }) as any });
  const { stream } = streamText({ model, prompt, tools, toolApproval: { pay: 'user-approval' } });
  return toUIMessageStream({ stream });
}

function open(options) {
  const runtime = createAiSdkRuntime(options);
  onTestFinished(runtime.dispose);
  return { runtime, chat: new Probe(runtime, 10_000) };
}

test('a tool that yields a UI message shows it as its transcript, live and after a reload', async () => {
  const hold = deferred();
  const fetch = async () => createUIMessageStreamResponse({ stream: agent('Go', hold.promise) });
  const { runtime, chat } = open({ url: 'http://127.0.0.1:1/never-called', fetch });
  await chat.snapshot.controller.send({ text: 'Go' });
  const innermost = (probe) => probe.parts('tool').find(({ input }) => input?.prompt === 'answer');
  await chat.until('the first word', () => textOf(innermost(chat)?.messages ?? []) === 'Found');
  expect(innermost(chat)).toMatchObject({ state: 'running', messages: [{ status: 'streaming' }] });
  hold.resolve();
  await chat.idle();

  const saved = JSON.parse(JSON.stringify(runtime.save()));
  for (const shown of [chat, open({ url: 'http://127.0.0.1:1/never-called', saved }).chat]) {
    expect(shown.replies[0].parts).toMatchObject([
      { state: 'output', messages: [{ parts: [{ state: 'output', messages: [{ parts: [{ text: 'Found it.' }] }] }] }] },
      // The SDK has no way to pass a decision to an agent inside a tool.
      {
        state: 'output',
        messages: [{ parts: [{ toolName: 'pay', state: 'cancelled', approval: { state: 'pending' } }] }],
      },
    ]);
    expect(JSON.stringify(shown.snapshot.messages)).not.toContain('Secret');
  }
});
