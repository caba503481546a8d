import { serve } from '../support/loopback.js';
import { createModel } from '../support/model.js';

const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
const chunk = (delta: object, finish_reason: string | null = null) =>
  event({ id: 'chatcmpl-1', object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] });

async function* completion(steps) {
  yield chunk({ role: 'assistant', content: '' });
  for await (const step of steps) {
    if (step.type === 'error') return yield event({ error: { message: step.message } });
    if (step.type === 'finish') return yield `${chunk({}, step.reason.replace('-', '_'))}data: [DONE]\n\n`;
    if (step.type === 'text') yield chunk({ content: step.text });
    if (step.type === 'reasoning') yield chunk({ reasoning_content: step.text });
    if (step.type === 'unknown') yield `event: progress\n${event(step)}`;
  }
  yield `${chunk({}, 'stop')}data: [DONE]\n\n`;
}

/** The chat-completions wire format. No vendor publishes a server for it that runs without a model. */
export async function startServer() {
  const model = createModel();
  const server = await serve(async (request) => {
    if (new URL(request.url).pathname !== '/v1/chat/completions') return new Response('Not Found', { status: 404 });
    const { messages } = await request.json();
    const events = ReadableStream.from(completion(model.play(messages.at(-1).content, undefined, request.signal)));
    return new Response(events.pipeThrough(new TextEncoderStream()), {
      headers: { 'content-type': 'text/event-stream' },
    });
  });
  return { url: `${server.url}/v1`, close: server.close, release: model.release, executions: model.executions };
}
