import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { ChatRuntimeProvider, useChatRuntime } from '@ghost-ui/core/chat-runtime-react';
import { Chat } from '@ghost-ui/core/components/chat';
import { useState } from 'react';
import { answer } from './answer';

function Count() {
  return <p>{useChatRuntime().messages.length} messages</p>;
}

export function OwnState() {
  const [store] = useState(() => createLocalRuntime(({ prompt }) => answer(prompt)));
  return (
    <ChatRuntimeProvider store={store}>
      <Count />
      <Chat style={{ height: '30rem' }} />
    </ChatRuntimeProvider>
  );
}
