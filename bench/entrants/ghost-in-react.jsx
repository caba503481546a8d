// Component state that is replaced for each chunk, through useChatAdapter and the provider.
import { ChatRuntimeProvider, useChatAdapter } from '@ghost-ui/core/chat-runtime-react';
import { Chat } from '@ghost-ui/core/components/chat';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { changeByCopy, input, toMessages } from '../lib/ghost-state.js';

const adapter = { getSnapshot: (state) => state };
const handle = {};

function App({ history }) {
  const [state, setState] = useState(() => input(toMessages(history), 'ready'));
  handle.setState = setState;
  return (
    <ChatRuntimeProvider value={useChatAdapter(adapter, state, { identity: state.identity })}>
      <Chat markdownFeatures="" style={{ height: 700 }} />
    </ChatRuntimeProvider>
  );
}

export const mount = (container, history) => createRoot(container).render(<App history={history} />);
export const { begin, push, end } = changeByCopy((change) => handle.setState(change));
