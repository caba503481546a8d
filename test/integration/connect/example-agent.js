import { load } from './launcher.js';

const connection = document.querySelector('ghost-ai-sdk');

async function runtime() {
  await load();
  if (!connection.runtime)
    await new Promise((ready) => connection.addEventListener('ghost-ready', ready, { once: true }));
  return connection.runtime;
}

// Each event is `{ author: { name, avatarUrl } }` while the agent types, and then the same with an `id` and the `text`.
new EventSource('/api/desk').onmessage = async ({ data }) => {
  const { id, author, text } = JSON.parse(data);
  if (text) (await runtime()).append({ id, author, text });
  else (await runtime()).setTyping(author);
};
