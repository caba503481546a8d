// What every Ghost entrant publishes, whichever way it reaches the chat.
const command = () => {};

export const message = (id, actor, text, status = 'complete', parts = [{ type: 'text', text }]) => ({
  id,
  actor,
  status,
  parts,
});
export const toMessages = (history) =>
  history.map(({ id, role, text, parts }) => message(id, role, text, 'complete', parts));
export const turn = (text) => [message('prompt', 'user', text), message('reply', 'assistant', '', 'streaming')];

export const input = (messages, status) => ({
  identity: { threadId: 'race', revision: 0 },
  messages,
  controller: { status, send: command, stop: command },
  capabilities: {
    send: { support: 'supported', available: status === 'ready' },
    stop: { support: 'supported', available: status !== 'ready' },
  },
});

/** The attributes of the chat, with highlighting and math off as for the peers. */
export const CHAT = { 'markdown-features': '', style: 'height: 700px' };

export function createChat(store, attributes = CHAT, tag = 'ghost-chat') {
  const chat = Object.assign(document.createElement(tag), { store });
  for (const [name, value] of Object.entries(attributes)) chat.setAttribute(name, value);
  return chat;
}

/** Streams by changing `state`, which is `{ messages, status }`. */
export const changeInPlace = (state) => ({
  begin(text) {
    state.messages.push(...turn(text));
    state.status = 'streaming';
  },
  push: (delta) => (state.messages.at(-1).parts[0].text += delta),
  end() {
    state.messages.at(-1).status = 'complete';
    state.status = 'ready';
  },
});

/** Streams by passing `update` a function from the runtime's input to the next one. */
export function changeByCopy(update) {
  const reply = (change, status) => update(({ messages }) => input(messages.with(-1, change(messages.at(-1))), status));
  return {
    begin: (text) => update(({ messages }) => input([...messages, ...turn(text)], 'streaming')),
    push: (_, text) => reply(() => message('reply', 'assistant', text, 'streaming'), 'streaming'),
    end: () => reply((last) => ({ ...last, status: 'complete' }), 'ready'),
  };
}
