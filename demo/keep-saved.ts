import type { AiSdkRuntime, SavedAiSdkThread } from '@ghost-ui/core/adapters/ai-sdk';

/** How often a reply is stored while it streams, in milliseconds. */
const STREAMING_INTERVAL = 500;

/** Stores the thread after each change but a token, one request at a time, so that a reload finds its versions and endings. */
export function keepSaved(runtime: AiSdkRuntime, store: (thread: SavedAiSdkThread) => Promise<void>): void {
  let stored = Promise.resolve();
  let waiting = false;
  let streamedAt = 0;

  runtime.subscribe(() => {
    const streaming = runtime.getSnapshot().controller.status === 'streaming';
    if (waiting || (streaming && Date.now() - streamedAt < STREAMING_INTERVAL)) return;
    streamedAt = streaming ? Date.now() : 0;
    waiting = true;
    stored = stored
      .then(() => {
        waiting = false;
        const thread = runtime.save();
        return thread.messages.length ? store(thread) : undefined;
      })
      .catch(console.error);
  });
}
