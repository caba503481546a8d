import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';

export function openThread(url: string, threadId: string, storage: Pick<Storage, 'getItem' | 'setItem'>) {
  const saved = JSON.parse(storage.getItem(threadId) ?? 'null');
  const runtime = createAgUiRuntime({ url, threadId, saved });
  let timer: ReturnType<typeof setTimeout> | undefined;
  function save() {
    clearTimeout(timer);
    timer = undefined;
    storage.setItem(threadId, JSON.stringify(runtime.save()));
  }
  runtime.subscribe(() => {
    // Saving copies the whole thread, so while a reply streams, do it twice a second.
    if (runtime.getSnapshot().controller.status === 'streaming') timer ??= setTimeout(save, 500);
    else save();
  });
  return runtime; // chat.store = runtime
}
