import { Chat as AiChat, useChat } from '@ai-sdk/react';
import { aiSdkAdapter } from '@ghost-ui/core/adapters/ai-sdk';
import { ChatRuntimeProvider, useChatAdapter } from '@ghost-ui/core/chat-runtime-react';
import { Chat } from '@ghost-ui/core/components/chat';
import { useState } from 'react';
import { Unit, WeatherCard } from './WeatherCard';

export function App() {
  const [chats] = useState(() => [new AiChat({ id: 'Lisbon' }), new AiChat({ id: 'Oslo' })]);
  const [{ chat, revision }, setThread] = useState({ chat: chats[0], revision: 0 });
  const runtime = useChatAdapter(aiSdkAdapter, useChat({ chat }), { identity: { threadId: chat.id, revision } });

  const [shown, setShown] = useState(true);
  const [unit, setUnit] = useState('°C');

  return (
    <main>
      <header>
        <nav>
          {chats.map((next) => (
            <button
              key={next.id}
              aria-pressed={next === chat}
              onClick={() => setThread({ chat: next, revision: revision + 1 })}
            >
              {next.id}
            </button>
          ))}
        </nav>
        <button onClick={() => setUnit(unit === '°C' ? '°F' : '°C')}>{unit}</button>
        <button onClick={() => setShown(!shown)}>{shown ? 'Hide' : 'Show'} chat</button>
      </header>
      <Unit value={unit}>
        <ChatRuntimeProvider value={runtime}>
          {shown && (
            <Chat
              greeting="Where to?"
              suggestions={['Plan my weekend']}
              renderers={{
                'tool:weather': ({ part }) => (part.state === 'output' ? <WeatherCard part={part} /> : undefined),
              }}
            />
          )}
        </ChatRuntimeProvider>
      </Unit>
    </main>
  );
}
