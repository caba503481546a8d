import { refuse } from '../../../runtime/error.js';
import { createThreadRuntime } from '../local/runtime.js';
import type { LocalRuntime, LocalRuntimeOptions } from '../local/types.js';
import { endpointOf, toOpenAiMessages } from './request.js';
import { readCompletion } from './stream.js';

export interface OpenAiRuntimeOptions extends Omit<LocalRuntimeOptions, 'run' | 'inputRequests'> {
  /** The chat-completions endpoint, or a base address that ends in a version, such as `http://localhost:11434/v1`. */
  readonly url: string;
  /** It can be left out for a server or proxy that chooses the model. */
  readonly model?: string;
  /** Sent before the thread, and never shown in it. */
  readonly system?: string;
  /** More fields for each request, such as `temperature`. */
  readonly body?: object;
}

/** A store for any OpenAI-compatible chat-completions endpoint. */
export function createOpenAiRuntime(options: OpenAiRuntimeOptions): LocalRuntime {
  if (!options?.url) refuse('invalid', 'Pass the url of a chat-completions endpoint.');
  const { model, system, body } = options;
  const endpoint = endpointOf(options.url);
  const instructions = system ? [{ role: 'system', content: system }] : [];
  return createThreadRuntime(
    { asksReader: false },
    {
      ...options,
      async *run({ messages, fetch }) {
        const response = await fetch(endpoint, {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify({
            model,
            ...body,
            messages: [...instructions, ...toOpenAiMessages(messages)],
            stream: true,
          }),
        });
        yield* readCompletion(response, endpoint);
      },
    },
  );
}
