// The life of a chat that the application owns: views that come and go, a server's render, wrappers and saving.

import { aiSdkAdapter, createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { Chat } from '@ai-sdk/react';
import { DefaultChatTransport } from 'ai';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { Probe } from '../../../../src/testing/probe.js';
import { startServer } from './server.js';

let server;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.close());

const createChat = (init = {}) => new Chat({ ...init, transport: new DefaultChatTransport({ api: server.url }) });
const optionsAt = (revision) => ({ identity: { threadId: 'garden', revision } });

function open(options) {
  const runtime = createAiSdkRuntime(options);
  onTestFinished(runtime.dispose);
  return new Probe(runtime);
}

test('a held approval is taken back when its view leaves, and the versions are there for the next view', async () => {
  const chat = createChat();
  const read = (revision = 0) => aiSdkAdapter.getSnapshot(chat, optionsAt(revision));
  const status = () => read().controller.status;
  read();
  const leave = aiSdkAdapter.subscribe(chat, optionsAt(0), () => {});
  const unregister = chat['~registerStatusCallback'](() => queueMicrotask(read));
  await read().controller.send({ text: 'two-tools 1' });
  await expect.poll(status).toBe('ready');
  await read().controller.retry();
  await expect.poll(status).toBe('ready');
  const { id: messageId, parts } = read().messages.at(-1);
  const [{ toolCallId, approval }] = parts;
  await read().controller.respondToToolApproval({ messageId, toolCallId, approvalId: approval.id, approved: true });
  expect(read().messages.at(-1).parts[0].approval.unconfirmed.stage).toBe('held');
  unregister();
  leave();
  const reply = read(1).messages.at(-1);
  expect([reply.parts[0].approval.unconfirmed, reply.versions]).toEqual([undefined, { index: 1, count: 2 }]);
});

test('a thread that no view shows, as on a server, asks for no replay', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const messages = [{ id: 'u', role: 'user', parts: [{ type: 'text', text: 'Hello' }] }];
  const binding = { messages, status: 'ready', sendMessage() {}, resumeStream: vi.fn() };
  const options = { ...optionsAt(0), resumable: true };
  aiSdkAdapter.getSnapshot(binding, options);
  await vi.runAllTimersAsync();
  expect(binding.resumeStream).not.toHaveBeenCalled();
  aiSdkAdapter.subscribe(binding, options, () => {});
  await vi.runAllTimersAsync();
  expect(binding.resumeStream).toHaveBeenCalledOnce();
});

test('Stop reaches a run that a slow wrapper of sendMessage begins after it', async () => {
  const given = createChat();
  const { sendMessage } = given;
  let signIn;
  const signedIn = new Promise((resolve) => (signIn = resolve));
  given.sendMessage = (message) => signedIn.then(() => sendMessage(message));
  const chat = open({ chat: given });
  await chat.send('hold');
  const stopping = chat.snapshot.controller.stop();
  signIn();
  await stopping;
  expect([given.status, chat.replies.at(-1).ending]).toEqual(['ready', 'stopped']);
});

test('what was saved brings its messages, endings and versions to an empty chat', async () => {
  const first = open({ chat: createChat() });
  await first.hold();
  await first.snapshot.controller.stop();
  await first.snapshot.controller.retry();
  await first.snapshot.controller.stop();
  const saved = JSON.parse(JSON.stringify(first.store.save()));
  const second = open({ chat: createChat(), saved });
  expect(second.replies).toMatchObject([{ ending: 'stopped', versions: { index: 1, count: 2 } }]);
  expect(second.store.chat.messages).toHaveLength(2);
});
