// The page on which a person reads the conversations that were handed over, and replies. The server owns them.
import { createChatRuntimeStore } from '/ghost/ghost.js';

const chat = document.querySelector('ghost-chat');
const list = document.querySelector('ghost-thread-list');
const status = document.querySelector('[role=status]');
const listeners = new Set();
let conversations = [];
let state;
/** The reply that the server has not confirmed. Sent again, it keeps its ID, so that the visitor gets it once. */
let unconfirmed;

async function post(path, fields) {
  const body = JSON.stringify({ threadId: state.identity.threadId, ...fields });
  const response = await fetch(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  if (!response.ok) throw new Error('The server did not take the reply.');
}

async function send({ text }) {
  if (unconfirmed?.text !== text) unconfirmed = { id: crypto.randomUUID(), text };
  await post('reply', unconfirmed);
  unconfirmed = undefined;
}

/** On this side it is Support who is the user. */
function toMessage({ id, from, text }) {
  const sender = from === 'Support' ? { actor: 'user' } : { actor: 'assistant', author: { name: from } };
  return { id, ...sender, parts: [{ type: 'text', text }] };
}

function toRow({ id, page, messages }) {
  const title = messages.findLast(({ from }) => from === 'Visitor').text;
  return { id, title, excerpt: page.title, activity: messages.at(-1).from === 'Support' ? undefined : 'waiting' };
}

const store = createChatRuntimeStore({
  getSnapshot: () => state,
  subscribe(listener) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
});

function show() {
  const open = conversations.find(({ id }) => id === list.selected) ?? conversations[0];
  chat.hidden = !open;
  status.textContent = open ? `Last wrote from “${open.page.title}”` : 'Nobody has asked for a person.';
  if (open) {
    const { threadId, revision = 0 } = state?.identity ?? {};
    state = {
      identity: { threadId: open.id, revision: revision + (threadId === open.id ? 0 : 1) },
      messages: open.messages.map(toMessage),
      capabilities: { send: { support: 'supported', available: true } },
      controller: { status: 'ready', send },
    };
    chat.store = store;
    listeners.forEach((listener) => listener());
  }
  list.threads = conversations.map(toRow);
  list.selected = open?.id;
}

const events = new EventSource('events');
events.onmessage = ({ data }) => {
  conversations = JSON.parse(data);
  show();
};
events.onerror = () => (status.textContent = 'Connecting…');
list.addEventListener('ghost-thread-select', ({ detail }) => {
  list.selected = detail.threadId;
  show();
});

// A sign of typing that gets lost does no harm.
chat.addEventListener('input', () => post('typing').catch(() => {}));
