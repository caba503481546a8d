import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';

export function connect(url = 'http://localhost:11434/v1') {
  return createOpenAiRuntime({ url, model: 'llama3.2', system: 'Answer briefly.' });
}
