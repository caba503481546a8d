import { serve } from '../support/loopback.js';
import { createModel } from '../support/model.js';
import { createResponses } from './responses.js';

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

/** OpenAI's two wire formats. No vendor publishes a server for them that runs without a model. */
export async function startServer() {
  const model = createModel();
  const responses = createResponses(model);
  const server = await serve(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname !== '/v1/chat/completions' && pathname !== '/v1/responses')
      return new Response('Not Found', { status: 404 });
    const { messages, input } = await request.json();
    if (input && responses.isRepeat(input)) return new Response('Already decided', { status: 409 });
    const events = ReadableStream.from(
      input
        ? responses.respond(input, request.signal)
        : completion(model.play(messages.at(-1).content, undefined, request.signal)),
    );
    return new Response(events.pipeThrough(new TextEncoderStream()), {
      headers: { 'content-type': 'text/event-stream' },
    });
  });
  return { url: `${server.url}/v1`, close: server.close, release: model.release, executions: model.executions };
}
