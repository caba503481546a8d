import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { createThreads } from '@ghost-ui/core/threads';

export function threadsOf(userId: string, url: string) {
  return createThreads({
    persist: userId,
    runtime: (thread) => createOpenAiRuntime({ url, ...thread }),
  });
}
