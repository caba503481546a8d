// Streams written from the source of other emitters than the SDK's own newest server.
import { createAiSdkRuntime, projectAiSdk } from '@ghost-ui/core/adapters/ai-sdk';
import { createUIMessageStreamResponse } from 'ai';
import { expect, test } from 'vitest';
import { openProbe } from '../remote.js';

async function ask(respond) {
  const requests = [];
  const fetch = async (_, { body }) => (requests.push(JSON.parse(body)), respond());
  const { chat } = await openProbe(createAiSdkRuntime({ url: '/api/chat', fetch }));
  async function say(text) {
    await chat.snapshot.controller.send({ text }).catch(() => {});
    await chat.idle();
  }
  await say('Hello');
  return { chat, requests, say };
}

const replyOf = (parts, running = false) =>
  projectAiSdk({ messages: [{ id: 'reply', role: 'assistant', parts }], running })[0];

test('Pydantic AI gets back no field that it forbids, and all of its own metadata', async () => {
  const providerMetadata = { pydantic_ai: { id: 'native' } };
  const call = (toolCallId) => ({ toolCallId, toolName: 'refund' });
  const chunks = [
    { type: 'start' },
    { type: 'reasoning-start', id: 'thought', providerMetadata },
    { type: 'reasoning-delta', id: 'thought', delta: 'Hm.' },
    { type: 'reasoning-end', id: 'thought' },
    { type: 'tool-input-start', ...call('bad') },
    { type: 'tool-input-error', ...call('bad'), input: { order: 7 }, errorText: 'No.', providerMetadata },
    { type: 'tool-input-start', ...call('cut') },
    { type: 'tool-input-delta', toolCallId: 'cut', inputTextDelta: '{"order":8' },
    { type: 'tool-output-error', toolCallId: 'cut', errorText: 'No.' },
    { type: 'finish' },
  ];
  const { requests, say } = await ask(() => createUIMessageStreamResponse({ stream: ReadableStream.from(chunks) }));
  await say('Again');
  const failed = { type: 'tool-refund', state: 'output-error', errorText: 'No.' };
  expect(requests[1].messages[1].parts).toEqual([
    { type: 'reasoning', text: 'Hm.', state: 'done', providerMetadata },
    { ...failed, toolCallId: 'bad', input: { order: 7 }, callProviderMetadata: providerMetadata },
    { ...failed, toolCallId: 'cut', input: { order: 8 } },
  ]);
});

test.for([[['0:"Hi"\nd:{}\n']], [['f', ':', '{"messageId":"a"}\n']]])(
  'names version 4 as the cause of %j',
  async ([packets]) => {
    const { chat } = await ask(() => new Response(ReadableStream.from(packets).pipeThrough(new TextEncoderStream())));
    expect(chat.snapshot.controller.error).toEqual({
      code: 'not-an-api',
      message: expect.stringContaining('AI SDK 4'),
    });
  },
);

test('a reply in which Anthropic says nothing is empty, and is not sent back', async () => {
  const chunks = [{ type: 'start' }, { type: 'custom', kind: 'anthropic.message_start' }, { type: 'finish' }];
  const { chat, requests, say } = await ask(() =>
    createUIMessageStreamResponse({ stream: ReadableStream.from(chunks) }),
  );
  expect(chat.replies).toMatchObject([{ ending: 'empty', parts: [] }]);
  await say('Again');
  expect(requests[1].messages.map(({ role }) => role)).toEqual(['user']);
});

test("the picture of a provider's own tool is a file, and is not shown again as the call's output", () => {
  const call = { type: 'tool-draw', toolCallId: 'call', state: 'output-available', output: { result: 'UklGRg==' } };
  expect(replyOf([{ ...call, providerExecuted: true }]).parts).toMatchObject([
    { type: 'tool', state: 'output', output: undefined },
    { type: 'file', url: 'data:image/webp;base64,UklGRg==' },
  ]);
  expect(replyOf([call]).parts).toMatchObject([{ output: call.output }]);
});

test('half of a think tag shows only once the text has ended so', () => {
  expect(replyOf([{ type: 'text', text: '<thi', state: 'streaming' }], true).parts).toEqual([]);
  expect(replyOf([{ type: 'text', text: '<thi', state: 'done' }]).parts).toMatchObject([{ text: '<thi' }]);
});
