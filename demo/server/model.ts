import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModel } from 'ai';
import { createScriptedModel } from './scripted-model.ts';
import type { Settings } from './topics/steps.ts';

export interface DemoModel {
  /** `undefined` for the scripted one. */
  name?: string;
  create(settings: Settings): LanguageModel;
}

export function chooseModel({
  MODEL_BASE_URL: baseURL,
  MODEL_NAME: name,
  MODEL_API_KEY: apiKey,
}: NodeJS.ProcessEnv): DemoModel {
  if (!baseURL && !name) return { create: createScriptedModel };
  if (!baseURL || !name) throw new Error('Set both MODEL_BASE_URL and MODEL_NAME, or neither for the scripted model.');
  const model = createOpenAICompatible({ name: 'demo', baseURL, apiKey })(name);
  return { name, create: () => model };
}
