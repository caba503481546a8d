import { createManagedAgentRuntime } from '@ghost-ui/core/adapters/managed-agent';

export function connect(url: string, saved: URLSearchParams) {
  return createManagedAgentRuntime({
    url,
    threadId: saved.get('thread') ?? undefined,
    onThreadId: (id) => saved.set('thread', id),
  });
}
