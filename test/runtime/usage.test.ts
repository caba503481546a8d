import { addUsage, usageOf } from '@ghost-ui/core/adapter-kit';
import { expect, test } from 'vitest';

const USAGE = { inputTokens: 100, outputTokens: 30, cachedInputTokens: 60, contextTokens: 130 };
const chat = { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 60 }, total_tokens: 130 };

test.for([
  ['OpenAI', { ...chat, completion_tokens: 30, completion_tokens_details: { reasoning_tokens: 20 } }],
  ['xAI', { ...chat, completion_tokens: 10, completion_tokens_details: { reasoning_tokens: 20 } }],
  ['Anthropic', { input_tokens: 15, cache_creation_input_tokens: 25, cache_read_input_tokens: 60, output_tokens: 30 }],
  ['LangChain', { input_tokens: 100, output_tokens: 30, input_token_details: { cache_read: 60 } }],
  ['the AI SDK', { inputTokens: 100, outputTokens: 30, inputTokenDetails: { cacheReadTokens: 60 } }],
  [
    'Google',
    {
      promptTokenCount: 100,
      cachedContentTokenCount: 60,
      candidatesTokenCount: 10,
      thoughtsTokenCount: 20,
      totalTokenCount: 130,
    },
  ],
])("reads %s's report", ([, report]) => expect(usageOf(report)).toMatchObject(USAGE));

test.for([null, 'many', {}, { prompt_tokens: -1, completion_tokens: '5' }])('reads nothing from %j', (report) => {
  expect(usageOf(report)).toBeUndefined();
});

test('counts add up, and the context is that of the last call', () => {
  const later = { inputTokens: 140, contextTokens: 140 };
  expect(addUsage(USAGE, later)).toEqual({ ...USAGE, inputTokens: 240, contextTokens: 140 });
});
