import { setTimeout as sleep } from 'node:timers/promises';
import { generateId, type LanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { script, type Step, type Turn } from './script.ts';

type Call = Parameters<MockLanguageModelV4['doStream']>[0];
type Chunk =
  Awaited<ReturnType<MockLanguageModelV4['doStream']>>['stream'] extends ReadableStream<infer Item> ? Item : never;

const FIRST_TOKEN_MS = 300;
const TOKEN_MS = 18;

function readTurn({ prompt }: Call, isRetry: boolean): Turn {
  const [question, ...rest] = prompt.slice(prompt.findLastIndex(({ role }) => role === 'user'));
  const parts = question.role === 'user' ? question.content : [];
  const results = rest.flatMap(({ role, content }) =>
    role === 'tool' ? content.filter((part) => part.type === 'tool-result') : [],
  );
  return {
    text: parts.map((part) => (part.type === 'text' ? part.text : '')).join('\n\n'),
    files: parts.flatMap((part) => (part.type === 'file' ? [part.filename ?? part.mediaType] : [])),
    results: results.map(({ output }) => output),
    isRetry,
  };
}

async function* play(steps: Step[], signal?: AbortSignal): AsyncGenerator<Chunk> {
  await sleep(FIRST_TOKEN_MS, undefined, { signal });
  for (const step of steps) {
    const id = generateId();
    if (step.type === 'error') return yield { type: 'error', error: new Error(step.message) };
    if (step.type === 'finish') break;
    if (step.type === 'tool') {
      yield { type: 'tool-call', toolCallId: id, toolName: step.name, input: JSON.stringify(step.input) };
      continue;
    }
    yield { type: `${step.type}-start`, id };
    for (const [delta] of step.text.matchAll(/[^]{1,7}/gu)) {
      yield { type: `${step.type}-delta`, id, delta };
      await sleep(TOKEN_MS, undefined, { signal });
    }
    const citations = step.cites?.map(({ after, ...source }) => ({
      source: { type: 'source' as const, sourceType: 'url' as const, id: source.url, ...source },
      endIndex: step.text.indexOf(after) + after.length,
    }));
    yield step.type === 'text' ? { type: 'text-end', id, citations } : { type: 'reasoning-end', id };
  }
  const none = { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0, text: 0, reasoning: 0 };
  const last = steps.at(-1);
  const unified = last?.type === 'finish' ? last.reason : last?.type === 'tool' ? 'tool-calls' : 'stop';
  yield { type: 'finish', finishReason: { unified, raw: undefined }, usage: { inputTokens: none, outputTokens: none } };
}

/** A model that needs no key or network. Everything around it is the real SDK. */
export function createScriptedModel({ isRetry }: { isRetry: boolean }): LanguageModel {
  return new MockLanguageModelV4({
    doStream: async (call) => ({
      stream: ReadableStream.from(play(script(readTurn(call, isRetry)), call.abortSignal)),
    }),
  });
}
