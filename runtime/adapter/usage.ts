import { isRecord } from '../equal.js';
import type { TokenUsage } from '../model/message.js';

/** The first count that is found at one of these paths, each a list of keys joined by dots. */
function countAt(report: unknown, ...paths: string[]): number | undefined {
  const valueAt = (path: string) =>
    path.split('.').reduce((value, key) => (isRecord(value) ? value[key] : undefined), report);
  return paths.map(valueAt).find((value): value is number => Number.isSafeInteger(value) && (value as number) >= 0);
}

function withoutGaps(usage: TokenUsage): TokenUsage | undefined {
  const known = Object.entries(usage).filter(([, count]) => count !== undefined);
  return known.length ? Object.fromEntries(known) : undefined;
}

function sum(...counts: (number | undefined)[]): number | undefined {
  return counts.reduce((total, count) => (count === undefined ? total : (total ?? 0) + count), undefined);
}

/** Reads one model call's report, as OpenAI, Anthropic, Google, LangChain or the AI SDK spells it. */
export function usageOf(report: unknown): TokenUsage | undefined {
  const count = (...paths: string[]) => countAt(report, ...paths);
  // Anthropic counts cached input beside the rest, and all the others as a part of it.
  const inputTokens = sum(
    count('inputTokens', 'input_tokens', 'prompt_tokens', 'promptTokens', 'promptTokenCount'),
    count('cache_read_input_tokens'),
    count('cache_creation_input_tokens'),
  );
  const visible = count(
    'outputTokens',
    'output_tokens',
    'completion_tokens',
    'completionTokens',
    'candidatesTokenCount',
  );
  const reasoningTokens = count(
    'reasoningTokens',
    'outputTokenDetails.reasoningTokens',
    'output_tokens_details.reasoning_tokens',
    'completion_tokens_details.reasoning_tokens',
    'output_token_details.reasoning',
    'thoughtsTokenCount',
  );
  // Google and xAI count reasoning beside the output, which shows in their total.
  const total = count('totalTokens', 'total_tokens', 'totalTokenCount');
  const isBeside = total !== undefined && total === sum(inputTokens, visible, reasoningTokens);
  const outputTokens = isBeside ? sum(visible, reasoningTokens) : visible;
  return withoutGaps({
    inputTokens,
    outputTokens,
    reasoningTokens,
    cachedInputTokens: count(
      'cachedInputTokens',
      'inputTokenDetails.cacheReadTokens',
      'input_tokens_details.cached_tokens',
      'prompt_tokens_details.cached_tokens',
      'input_token_details.cache_read',
      'cache_read_input_tokens',
      'cachedContentTokenCount',
    ),
    contextTokens: inputTokens === undefined ? undefined : sum(inputTokens, outputTokens),
  });
}

/** The usage of a reply that has made one more model call. */
export function addUsage(earlier: TokenUsage | undefined, later: TokenUsage | undefined): TokenUsage | undefined {
  return withoutGaps({
    inputTokens: sum(earlier?.inputTokens, later?.inputTokens),
    outputTokens: sum(earlier?.outputTokens, later?.outputTokens),
    reasoningTokens: sum(earlier?.reasoningTokens, later?.reasoningTokens),
    cachedInputTokens: sum(earlier?.cachedInputTokens, later?.cachedInputTokens),
    contextTokens: later?.contextTokens ?? earlier?.contextTokens,
    contextWindow: later?.contextWindow ?? earlier?.contextWindow,
  });
}
