import { refuse } from '../../../runtime/error.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { createGeneratorRuntime } from '../local/runtime.js';
import type { GeneratorOptions, GeneratorRuntime, LocalRunContext } from '../local/types.js';
import { endpointOf, toOpenAiMessages } from './request.js';
import { readCompletion } from './stream.js';

export interface OpenAiRuntimeOptions extends GeneratorOptions {
  /** The chat-completions endpoint, or a base address that ends in a version, such as `http://localhost:11434/v1`. */
  readonly url: string;
  /** It can be left out for a server or proxy that chooses the model. */
  readonly model?: string;
  /** Sent before the thread, and never shown in it. */
  readonly system?: string;
}

export type OpenAiRuntime = GeneratorRuntime<OpenAiRuntimeOptions>;

async function* complete({ messages, body, fetch }: LocalRunContext, { url, model, system }: OpenAiRuntimeOptions) {
  const endpoint = endpointOf(url);
  const instructions: ChatMessage = { id: 'system', actor: 'system', parts: [{ type: 'text', text: system ?? '' }] };
  const response = await fetch(endpoint, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model, ...body, messages: toOpenAiMessages([instructions, ...messages]), stream: true }),
  });
  return yield* readCompletion(response, endpoint);
}

/** A store for any OpenAI-compatible chat-completions endpoint. */
export function createOpenAiRuntime(options: OpenAiRuntimeOptions): OpenAiRuntime {
  if (!options?.url) refuse('invalid', 'Pass the url of a chat-completions endpoint.');
  return createGeneratorRuntime(options, complete, ['toolApproval', 'clarification']);
}
