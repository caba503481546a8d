import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { onTestFinished } from 'vitest';
import { Probe } from '../../../../src/testing/probe.js';

export const sse = (events) =>
  events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join('');
export const chunk = (delta, finish_reason?, more?) => ({ choices: [{ index: 0, delta, finish_reason }], ...more });
export const item = (output_index, item) => ({ type: 'response.output_item.done', output_index, item });
export const message = (text, annotations = []) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text, annotations }],
});
export const COMPLETED = { type: 'response.completed', response: {} };

/** Sends one message. Each of `replies` is a response, or the events of one. */
export async function play(replies, options = {}) {
  const bodies = [];
  async function fetch(_url, { body }) {
    bodies.push(JSON.parse(body));
    const reply = replies.shift();
    return reply instanceof Response ? reply : new Response(sse(reply));
  }
  const runtime = createOpenAiRuntime({ url: '/v1', fetch, ...options });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime, 5000);
  const rejection = await chat.snapshot.controller.send({ text: 'Hello' }).catch((error) => error);
  await chat.idle();
  return { chat, runtime, bodies, reply: chat.replies[0], error: rejection ?? chat.snapshot.controller.error };
}
