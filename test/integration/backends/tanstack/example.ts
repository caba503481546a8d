import { createTanStackRuntime } from '@ghost-ui/core/adapters/tanstack';

export function openThread(url: string, threadId: string, storage: Pick<Storage, 'getItem' | 'setItem'>) {
  const saved = JSON.parse(storage.getItem(threadId) ?? 'null');
  const runtime = createTanStackRuntime({ url, threadId, saved });
  let wasStreaming = false;
  runtime.subscribe(() => {
    const streaming = runtime.getSnapshot().controller.status === 'streaming';
    // Saving copies the whole thread, so do it for every change but a token.
    if (!streaming || !wasStreaming) storage.setItem(threadId, JSON.stringify(runtime.save()));
    wasStreaming = streaming;
  });
  return runtime; // chat.store = runtime
}
