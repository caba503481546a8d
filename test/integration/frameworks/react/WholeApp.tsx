import { AiSdk } from '@ghost-ui/core/components/ai-sdk';
import { App } from '@ghost-ui/core/components/app';
import { useState } from 'react';
import { WeatherCard } from '../WeatherCard';

export function WholeApp() {
  const [heard, setHeard] = useState('');
  return (
    <AiSdk src="/api/chat" persist="user-42">
      <App
        route="?chat"
        feedback
        suggestions={['Plan my weekend']}
        renderers={{
          'tool:weather': ({ part }) => (part.state === 'output' ? <WeatherCard part={part} /> : undefined),
        }}
        onGhostThreadPin={({ detail }) => setHeard(`Pinned: ${detail.pinned}`)}
        onGhostFeedback={({ detail }) => setHeard(`Rated: ${detail.value}`)}
      >
        <output slot="toolbar">{heard}</output>
      </App>
    </AiSdk>
  );
}
