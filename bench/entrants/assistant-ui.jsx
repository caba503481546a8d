// assistant-ui over a host-owned store, without action bars.
import { AssistantRuntimeProvider, MessagePrimitive as Message, useExternalStoreRuntime } from '@assistant-ui/react';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { createThread, lazy, Text } from '../lib/assistant-ui.jsx';

const parts = { Text };
const User = () => (
  <Message.Root className="user" style={lazy}>
    <Message.Parts />
  </Message.Root>
);
const Assistant = () => (
  <Message.Root className="prose" style={lazy}>
    <Message.Parts components={parts} />
  </Message.Root>
);
const thread = createThread(User, Assistant);
const convertMessage = ({ id, role, text }) => ({ id, role, content: [{ type: 'text', text }] });
const onNew = async () => {};

let update;
function App({ history }) {
  const [state, setState] = useState({ messages: history, isRunning: false });
  update = setState;
  return (
    <AssistantRuntimeProvider runtime={useExternalStoreRuntime({ ...state, convertMessage, onNew })}>
      {thread}
    </AssistantRuntimeProvider>
  );
}
const reply = (text) => ({ id: 'reply', role: 'assistant', text });

export const mount = (container, history) => createRoot(container).render(<App history={history} />);
export const begin = (text) =>
  update((s) => ({ isRunning: true, messages: [...s.messages, { id: 'prompt', role: 'user', text }, reply('')] }));
export const push = (_, text) => update((s) => ({ ...s, messages: s.messages.with(-1, reply(text)) }));
export const end = () => update((s) => ({ ...s, isRunning: false }));
