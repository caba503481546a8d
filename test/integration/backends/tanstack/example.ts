import { createTanStackRuntime } from '@ghost-ui/core/adapters/tanstack';

export function openThread(url: string, threadId: string, storage: Pick<Storage, 'getItem' | 'setItem'>) {
  const saved = JSON.parse(storage.getItem(threadId) ?? 'null');
  const runtime = createTanStackRuntime({ url, threadId, saved });
  runtime.subscribe(() => {
    // Saving copies the whole thread, so leave out the tokens.
    if (runtime.getSnapshot().controller.status !== 'streaming') {
      storage.setItem(threadId, JSON.stringify(runtime.save()));
    }
  });
  return runtime; // chat.store = runtime
}
