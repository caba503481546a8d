import { defineAgent } from 'eve';
import { mockModel } from 'eve/evals';
import { post } from './lib/post.js';

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const textOf = ({ content }: any) => content.map((part: any) => part.text ?? '').join('');
const callOf = (toolName: string, input: unknown, toolCallId = crypto.randomUUID()) => ({
  type: 'tool-call',
  toolCallId,
  toolName,
  input: JSON.stringify(input),
});

async function* chunksOf(steps: any[], signal?: AbortSignal) {
  let writing = false;
  for (const step of steps) {
    if (step.type === 'hold') await post('/hold', step, signal);
    if (step.type === 'tool-call') yield callOf(step.name, step.input, step.id);
    if (step.type === 'question') {
      const options = step.options.map((label: string) => ({ label, description: `Choose ${label}.` }));
      yield callOf('ask_question', { question: step.prompt, options });
    }
    if (step.type === 'reasoning') {
      yield { type: 'reasoning-start', id: 'thought' };
      yield { type: 'reasoning-delta', id: 'thought', delta: step.text };
      yield { type: 'reasoning-end', id: 'thought' };
    }
    if (step.type === 'text') {
      if (!writing) yield { type: 'text-start', id: 'reply' };
      writing = true;
      yield { type: 'text-delta', id: 'reply', delta: step.text };
    }
  }
  if (writing) yield { type: 'text-end', id: 'reply' };
  const calls = steps.some(({ type }) => type === 'tool-call' || type === 'question');
  const unified = steps.find(({ type }) => type === 'finish')?.reason ?? (calls ? 'tool-calls' : 'stop');
  yield { type: 'finish', usage, finishReason: { unified } };
}

// eve's mock answers in one piece, so only its streaming is replaced.
const model = Object.assign(mockModel() as object, {
  async doStream({ prompt, abortSignal }: any) {
    const start = prompt.findLastIndex((message: any) => message.role === 'user' && !/^[<[]/.test(textOf(message)));
    const outputs = prompt
      .slice(start)
      .flatMap(({ role, content }: any) => (role === 'tool' ? content : []))
      .flatMap(({ output }: any) => output ?? []);
    const results = outputs.length ? JSON.stringify(outputs) : undefined;
    const steps = await (await post('/script', { prompt: textOf(prompt[start]), results })).json();
    if (steps[0]?.type === 'error') throw new Error(steps[0].message);
    return { stream: (ReadableStream as any).from(chunksOf(steps, abortSignal)) };
  },
});

export default defineAgent({ model: model as any, defaultTools: false, modelContextWindowTokens: 1_000_000 });
