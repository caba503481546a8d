// A stand-in for a language model, so that the example needs no key. It plays a script from scripts.js.

import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';

const PAUSE_MS = 15;

/** A model keeps nothing between requests. So the script is played from its start, with the results of this turn so far. */
function nextStep(script, messages) {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const steps = script(turn[0].content.map(({ text = '' }) => text).join(''));
  const results = turn.filter(({ role }) => role === 'tool').flatMap(({ content }) => content);
  let step = steps.next();
  for (const { output } of results)
    step = steps.next(output.type === 'error-text' ? { error: output.value } : output.value);
  return step.done ? { say: step.value } : step.value;
}

async function* chunksOf({ say = '', tool, input }) {
  const id = randomUUID();
  yield { type: 'text-start', id };
  for (const delta of say.match(/\S+\s*/g) ?? []) yield setTimeout(PAUSE_MS, { type: 'text-delta', id, delta });
  yield { type: 'text-end', id };
  if (tool) {
    yield { type: 'tool-input-start', id, toolName: tool };
    yield { type: 'tool-input-delta', id, delta: JSON.stringify(input) };
    yield { type: 'tool-input-end', id };
    yield { type: 'tool-call', toolCallId: id, toolName: tool, input: JSON.stringify(input) };
  }
  yield { type: 'finish', finishReason: tool ? 'tool-calls' : 'stop', usage: {} };
}

export function scripted(script) {
  return {
    specificationVersion: 'v2',
    provider: 'example',
    modelId: 'scripted',
    supportedUrls: {},
    doStream: async ({ prompt }) => ({ stream: ReadableStream.from(chunksOf(nextStep(script, prompt))) }),
  };
}
