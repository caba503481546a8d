import { createLocalRuntime, readText } from '@ghost-ui/core/adapters/local';

export const store = createLocalRuntime(async function* ({ messages, fetch }) {
  yield* readText(await fetch('/api/reply', { method: 'POST', body: JSON.stringify({ messages }) }));
});
