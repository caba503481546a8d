import { createLocalRuntime, readText } from './ghost.js';

document.querySelector('ghost-launcher').store = createLocalRuntime(async function* ({ prompt, fetch }) {
  yield* readText(await fetch('/api/reply', { method: 'POST', body: prompt }));
});
