import { projectAiSdk } from '@ghost-ui/core/adapters/ai-sdk';
import { expect, test } from 'vitest';

test('a route can give the context window beside the usage', () => {
  const metadata = { usage: { inputTokens: 30, outputTokens: 7 }, contextWindow: 1000 };
  const [reply] = projectAiSdk({ messages: [{ id: 'reply', role: 'assistant', parts: [], metadata }] });
  expect(reply.usage).toEqual({ inputTokens: 30, outputTokens: 7, contextTokens: 37, contextWindow: 1000 });
});
