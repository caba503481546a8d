import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';
import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { createLocalRuntime, readText } from '@ghost-ui/core/adapters/local';
import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Probe, textOf } from '../../../src/testing/probe.js';

const url = '/api/chat';
async function* relay({ fetch }) {
  yield* readText(await fetch(url, { method: 'POST' }));
}

describe.for([
  ['AI SDK', (options) => createAiSdkRuntime({ url, resumable: true, ...options })],
  ['AG-UI', (options) => createAgUiRuntime({ url, ...options })],
  ['OpenAI', (options) => createOpenAiRuntime({ url, ...options })],
  ['local', (options) => createLocalRuntime({ run: relay, ...options })],
] as const)('a %s route that answers 202', ([, create]) => {
  function open(options = {}) {
    const runtime = create({ fetch: async () => new Response(null, { status: 202 }), ...options });
    onTestFinished(runtime.dispose);
    return { runtime, chat: new Probe(runtime) };
  }

  async function openAndSend() {
    const opened = open();
    await opened.chat.snapshot.controller.send({ text: 'Hello' });
    await opened.chat.idle();
    return opened;
  }

  test('leaves the message as sent, with no reply and no error, also after a reload', async () => {
    const logged = vi.spyOn(console, 'error');
    onTestFinished(() => logged.mockRestore());
    const { runtime, chat } = await openAndSend();
    const reloaded = open({ saved: JSON.parse(JSON.stringify(runtime.save())) });
    for (const { snapshot } of [chat, reloaded.chat]) {
      expect(snapshot.messages).toMatchObject([{ actor: 'user', delivery: 'sent' }]);
      expect(snapshot.controller.status).toBe('ready');
    }
    expect(logged).not.toHaveBeenCalled();
  });

  test("after a lost response, the person's message ends the error, and the failed reply stays marked", async () => {
    const { runtime, chat } = open({ resumable: false, fetch: async () => new Response('', { status: 504 }) });
    await chat.snapshot.controller.send({ text: 'Hello' });
    await expect.poll(() => chat.snapshot.controller.status).toBe('error');
    runtime.append({ text: 'Yes?' });
    expect(chat.snapshot.controller.status).toBe('ready');
    expect(chat.snapshot.messages).toMatchObject([{ actor: 'user' }, { ending: 'failed' }, { external: true }]);
  });

  test('takes an edit, and a message that the edit left in another version is not appended again', async () => {
    const { runtime, chat } = await openAndSend();
    const answer = { id: 'answer', text: 'Yes?' };
    runtime.append(answer);
    await chat.snapshot.controller.editAndResubmit!({ messageId: chat.snapshot.messages[0].id, text: 'Edited' });
    await chat.idle();
    runtime.append(answer);
    expect(chat.snapshot.messages.map((message) => textOf([message]))).toEqual(['Edited']);
  });
});

test('a 202 to a later request of a local run leaves its reply as it ended', async () => {
  const runtime = createLocalRuntime({
    fetch: async () => new Response(null, { status: 202 }),
    async *run({ fetch }) {
      yield 'Cut sh';
      await fetch('/api/log', { method: 'POST' });
      return 'length';
    },
  });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime);
  await chat.snapshot.controller.send({ text: 'Hello' });
  await chat.idle();
  expect(chat.snapshot.messages.map(({ delivery, ending }) => delivery ?? ending)).toEqual([undefined, 'length']);
});
