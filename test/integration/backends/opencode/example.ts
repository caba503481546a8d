import { createOpenCodeRuntime } from '@ghost-ui/core/adapters/opencode';

export function connect(url: string, saved: URLSearchParams) {
  return createOpenCodeRuntime({
    url,
    prompt: { agent: 'build' },
    threadId: saved.get('thread') ?? undefined,
    onThreadId: (id) => saved.set('thread', id),
  });
}
