import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';

export function openThread(url: string, storage: Pick<Storage, 'getItem' | 'setItem'>) {
  const runtime = createOpenAiRuntime({ url, saved: JSON.parse(storage.getItem('thread') ?? 'null') });
  if (!runtime.getSnapshot().messages.length) runtime.append({ text: 'How can I help?', author: { name: 'Support' } });
  return { runtime, save: () => storage.setItem('thread', JSON.stringify(runtime.save())) };
}
