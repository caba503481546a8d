import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import { refuse } from '../../../runtime/error.js';
import { withStorage } from '../../threads/with-storage.js';
import { apiOf, createOpenAiDriver } from './driver.js';
import type { OpenAiRuntime, OpenAiRuntimeOptions } from './types.js';

export type { OpenAiRuntime, OpenAiRuntimeOptions };

/** A store for any OpenAI-compatible endpoint. */
export function createOpenAiRuntime(options: OpenAiRuntimeOptions): OpenAiRuntime {
  if (!options?.url) refuse('invalid', 'Pass the url of an OpenAI-compatible endpoint.');
  // An unknown API is refused here, before the reader has written a message.
  apiOf(options);
  return withStorage({ name: 'openai', address: options.url }, options, (given) =>
    createPageConversation(given, createOpenAiDriver).createRuntime(),
  );
}
