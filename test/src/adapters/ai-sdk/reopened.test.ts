import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { expect, onTestFinished, test, vi } from 'vitest';

test('a thread that opens before its reply has ended asks for that at once, and backs off only after a failure', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const fetch = vi.fn(async () => new Response('', { status: 503 }));
  const messages = [{ id: 'question', role: 'user', parts: [{ type: 'text', text: 'Hello' }] }] as never;
  onTestFinished(createAiSdkRuntime({ url: '/api/chat', resumable: true, messages, fetch }).dispose);
  await vi.advanceTimersByTimeAsync(1);
  expect(fetch).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(998);
  expect(fetch).toHaveBeenCalledTimes(1);
});
