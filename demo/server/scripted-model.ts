import { setTimeout as sleep } from 'node:timers/promises';
import { generateId, type LanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { script } from './script.ts';
import type { Settings, Step, Turn } from './topics/steps.ts';

type Call = Parameters<MockLanguageModelV4['doStream']>[0];
type Chunk =
  Awaited<ReturnType<MockLanguageModelV4['doStream']>>['stream'] extends ReadableStream<infer Item> ? Item : never;

const FIRST_TOKEN_MS = 300;
const TOKEN_MS = 18;

function readTurn({ prompt }: Call, settings: Settings): Turn {
  const [question, ...rest] = prompt.slice(prompt.findLastIndex(({ role }) => role === 'user'));
  const parts = question.role === 'user' ? question.content : [];
  const results = rest.flatMap(({ role, content }) =>
    role === 'tool' ? content.filter((part) => part.type === 'tool-result') : [],
  );
  return {
    text: parts.map((part) => (part.type === 'text' ? part.text : '')).join('\n\n'),
    files: parts.flatMap((part) => (part.type === 'file' ? [part.filename ?? part.mediaType] : [])),
    results: results.map(({ output }) => output),
    ...settings,
  };
}

/** The scripted model has no tokenizer, so it counts four characters as a token. */
const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);

async function* play(steps: Step[], { prompt, abortSignal: signal }: Call): AsyncGenerator<Chunk> {
  await sleep(FIRST_TOKEN_MS, undefined, { signal });
  for (const step of steps) {
    const id = generateId();
    if (step.type === 'error') return yield { type: 'error', error: new Error(step.message) };
    if (step.type === 'finish') break;
    if (step.type === 'tool') {
      const input = JSON.stringify(step.input);
      yield { type: 'tool-input-start', id, toolName: step.name };
      for (const [delta] of input.matchAll(/[^]{1,14}/gu)) {
        yield { type: 'tool-input-delta', id, delta };
        await sleep(TOKEN_MS, undefined, { signal });
      }
      yield { type: 'tool-input-end', id };
      yield { type: 'tool-call', toolCallId: id, toolName: step.name, input };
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
  const usage = {
    inputTokens: { total: tokensIn(prompt), noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
    outputTokens: { total: tokensIn(steps), text: undefined, reasoning: undefined },
  };
  const last = steps.at(-1);
  const unified = last?.type === 'finish' ? last.reason : last?.type === 'tool' ? 'tool-calls' : 'stop';
  yield { type: 'finish', finishReason: { unified, raw: undefined }, usage };
}

/** A model that needs no key or network. Everything around it is the real SDK. */
export function createScriptedModel(settings: Settings): LanguageModel {
  return new MockLanguageModelV4({
    doStream: async (call) => ({
      stream: ReadableStream.from(play(script(readTurn(call, settings)), call)),
    }),
  });
}
