import '@ghost-ui/core';
import { createLocalRuntime, readText } from '@ghost-ui/core/adapters/local';

const chat = document.querySelector('ghost-chat')!;

chat.suggestions = ['Where is my order?'];
chat.store = createLocalRuntime(async function* ({ prompt, fetch }) {
  yield* readText(await fetch('/api/reply', { method: 'POST', body: prompt }));
});
