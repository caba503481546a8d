// `useChat` of @ai-sdk/react, with props written inline as in the manual.
import { useChat } from '@ai-sdk/react';
import { aiSdkAdapter } from '@ghost-ui/core/adapters/ai-sdk';
import { ChatRuntimeProvider, useChatAdapter } from '@ghost-ui/core/chat-runtime-react';
import { Chat } from '@ghost-ui/core/components/chat';
import { DefaultChatTransport } from 'ai';
import { createRoot } from 'react-dom/client';
import { fetch, toSdkMessages } from '../lib/ai-sdk-server.js';

const transport = new DefaultChatTransport({ fetch });

function App({ messages }) {
  const chat = useChat({ messages, transport });
  return (
    <ChatRuntimeProvider value={useChatAdapter(aiSdkAdapter, chat, { identity: { threadId: chat.id, revision: 0 } })}>
      <Chat
        markdownFeatures=""
        style={{ height: 700 }}
        suggestions={['Plan my weekend']}
        renderers={{ 'tool:weather': ({ part }) => <b>{part.state}</b> }}
      />
    </ChatRuntimeProvider>
  );
}

export const mount = (container, history) => createRoot(container).render(<App messages={toSdkMessages(history)} />);
export { begin, push, end } from '../lib/ai-sdk-server.js';
