import { convertToModelMessages, pipeUIMessageStreamToResponse, streamText, toUIMessageStream } from 'ai';
import { model } from './model.mjs';

export async function chat(request, response) {
  const { messages } = request.body;
  const stop = new AbortController();
  response.on('close', () => stop.abort());

  const { stream } = streamText({ model, messages: await convertToModelMessages(messages), abortSignal: stop.signal });
  await pipeUIMessageStreamToResponse({ response, stream: toUIMessageStream({ stream, originalMessages: messages }) });
}
