import { createEveRuntime } from '@ghost-ui/core/adapters/eve';

export function connect(url: string, saved: URLSearchParams) {
  return createEveRuntime({
    url,
    threadId: saved.get('thread') ?? undefined,
    onThreadId: (id) => saved.set('thread', id),
  });
}
