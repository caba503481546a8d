// Routes of AI SDK 5 and 6, with a scripted model, behind the client of version 7.
import { Chat } from '@ai-sdk/react';
import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { DefaultChatTransport } from 'ai';
import * as version5 from 'ai-5';
import * as version6 from 'ai-6';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { Probe, textOf } from '../support/conformance.js';
import { serve } from '../support/loopback.js';

const VERSIONS = {
  5: {
    sdk: version5,
    specificationVersion: 'v2',
    finish: (finishReason) => ({ finishReason, usage: { inputTokens: 10, outputTokens: 5, totalTokens: 15 } }),
  },
  6: {
    sdk: version6,
    specificationVersion: 'v3',
    finish: (unified) => ({
      finishReason: { unified },
      usage: { inputTokens: { total: 10 }, outputTokens: { total: 5 } },
    }),
  },
};

const stream = (type, delta) => [
  { type: `${type}-start`, id: type },
  { type: `${type}-delta`, id: type, delta },
  { type: `${type}-end`, id: type },
];
const repliesIn = (chat) => chat.snapshot.messages.filter(({ actor }) => actor === 'assistant');
const CALL = { type: 'tool-call', toolCallId: 'call', toolName: 'deploy', input: '{"target":"staging"}' };

/** Serves a route whose model takes the next of `steps` each time, and sends it a message. */
async function open(version, steps, { needsApproval = false, ownsChat = false } = {}) {
  const { sdk, specificationVersion, finish } = VERSIONS[version];
  const execute = vi.fn(async () => 'Deployed');
  async function doStream() {
    const [chunks, reason = 'stop'] = steps.shift();
    return { stream: ReadableStream.from([...chunks, { type: 'finish', ...finish(reason) }]) };
  }
  const model = { specificationVersion, provider: 'test', modelId: 'test', supportedUrls: {}, doStream };
  const tools = { deploy: sdk.tool({ inputSchema: z.object({ target: z.string() }), needsApproval, execute }) };
  const server = await serve(async (request) => {
    const messages = await sdk.validateUIMessages({ messages: (await request.json()).messages, tools });
    return sdk
      .streamText({ model, tools, messages: await sdk.convertToModelMessages(messages), stopWhen: sdk.stepCountIs(3) })
      .toUIMessageStreamResponse({
        originalMessages: messages,
        sendSources: true,
        messageMetadata: ({ part }) => (part.type === 'finish' ? { usage: part.totalUsage } : undefined),
      });
  });
  onTestFinished(server.close);
  const { url } = server;
  const runtime = createAiSdkRuntime(
    ownsChat ? { chat: new Chat({ transport: new DefaultChatTransport({ api: url }) }) } : { url },
  );
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime);
  async function say(text) {
    await chat.snapshot.controller.send({ text });
    await chat.idle();
  }
  await say('Hello');
  return { chat, execute, say };
}

describe.for([5, 6])('a route of version %i', (version) => {
  test('gives text, a source, a picture and tokens, and takes them back in the next turn', async () => {
    const source = { type: 'source', sourceType: 'url', id: 'source', url: 'https://example.com' };
    const picture = { type: 'file', mediaType: 'image/png', data: 'AAAA' };
    const first = [...stream('reasoning', 'Private'), ...stream('text', '<think>Private</think>Hi'), source, picture];
    const { chat, say } = await open(version, [[first], [stream('text', 'Again')]]);
    await say('More');
    expect(repliesIn(chat)).toMatchObject([
      {
        parts: [{ text: 'Hi' }, { type: 'source', url: source.url }, { url: 'data:image/png;base64,AAAA' }],
        usage: { inputTokens: 10, outputTokens: 5, contextTokens: 15 },
      },
      { status: 'complete', parts: [{ text: 'Again' }] },
    ]);
  });

  test.for([
    ['length', 'length'],
    ['content-filter', 'filtered'],
    ['error', 'failed'],
    [version === 5 ? 'unknown' : 'other', undefined],
  ])('that finishes with %s gives the ending %s', async ([reason, ending]) => {
    const { chat } = await open(version, [[stream('text', 'Hi'), reason]]);
    expect([textOf(repliesIn(chat)), repliesIn(chat)[0].ending]).toEqual(['Hi', ending]);
  });

  test('runs a tool, and counts the tokens of both steps', async () => {
    const { chat, say } = await open(version, [
      [[CALL], 'tool-calls'],
      [stream('text', 'Done')],
      [stream('text', '!')],
    ]);
    await say('More');
    expect(repliesIn(chat)[0].parts).toMatchObject([{ state: 'output', output: 'Deployed' }, { text: 'Done' }]);
    expect(repliesIn(chat)[0].usage).toEqual({ inputTokens: 20, outputTokens: 10 });
    expect(textOf(repliesIn(chat))).toBe('Done!');
  });
});

test("version 5's reason unknown fails no reply of the application's own chat", async () => {
  const steps = [[stream('text', 'Hi'), 'unknown'], [stream('text', '!')]];
  const { chat, say } = await open(5, steps, { ownsChat: true });
  expect([textOf(repliesIn(chat)), repliesIn(chat)[0].status, chat.snapshot.controller.status]).toEqual([
    'Hi',
    'complete',
    'ready',
  ]);
  await say('More');
  await chat.finished('!');
});

test.for([true, false])('version 6 runs a tool only if it is approved (%s)', async (approved) => {
  const steps = [[[CALL], 'tool-calls'], [stream('text', 'Done')], [stream('text', '!')]];
  const { chat, execute, say } = await open(6, steps, { needsApproval: true });
  expect(execute).not.toHaveBeenCalled();
  await chat.decide('staging', approved);
  await chat.finished('Done');
  await say('More');
  expect([chat.tool('staging').state, execute.mock.calls.length]).toEqual(approved ? ['output', 1] : ['cancelled', 0]);
  expect(textOf(repliesIn(chat))).toBe('Done!');
});
