import { createA2aRuntime } from '@ghost-ui/core/adapters/a2a';

export function connect(url: string, saved: URLSearchParams) {
  return createA2aRuntime({
    url,
    threadId: saved.get('thread') ?? undefined,
    onThreadId: (id) => saved.set('thread', id),
  });
}
