import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';

export function connect(url = '/api/chat') {
  return createAiSdkRuntime({ url, inlineFiles: true, questionTools: ['ask'] });
}
