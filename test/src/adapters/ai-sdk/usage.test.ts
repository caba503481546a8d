import { projectAiSdk } from '@ghost-ui/core/adapters/ai-sdk';
import { WORDS } from '@ghost-ui/core/testing';
import { expect, onTestFinished, test } from 'vitest';
import { Probe } from '../../../../src/testing/probe.js';
import { CHATS } from './chats.js';
import { startServer } from './server.js';

test('a route can give the context window beside the usage', () => {
  const metadata = { usage: { inputTokens: 30, outputTokens: 7 }, contextWindow: 1000 };
  const [reply] = projectAiSdk({ messages: [{ id: 'reply', role: 'assistant', parts: [], metadata }] });
  expect(reply.usage).toEqual({ inputTokens: 30, outputTokens: 7, contextTokens: 37, contextWindow: 1000 });
});

test.for(Object.entries(CHATS))('%s counts the requests before and after a decision', async ([, create]) => {
  const messageMetadata = ({ part }) => (part.type === 'finish' ? { usage: part.totalUsage } : undefined);
  const server = await startServer({ messageMetadata });
  onTestFinished(() => server.close());
  const store = await create(server.url, {}, {});
  onTestFinished(() => store.dispose());
  const chat = new Probe(store);
  await chat.send('tool');
  await chat.decide('staging', true);
  await chat.finished(WORDS.afterTools);
  await chat.echo();
  expect(chat.snapshot.messages.flatMap(({ usage }) => usage ?? [])).toMatchObject([
    { inputTokens: 2, outputTokens: 2 },
    { inputTokens: 1, outputTokens: 1 },
  ]);
});
