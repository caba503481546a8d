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
