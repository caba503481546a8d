import { createLangGraphRuntime } from '@ghost-ui/core/adapters/langgraph';

export function connect(url: string, saved: URLSearchParams) {
  return createLangGraphRuntime({
    url,
    assistantId: 'agent',
    threadId: saved.get('thread') ?? undefined,
    onThreadId: (id) => saved.set('thread', id),
  });
}
