// The conformance suite in a page, over the result of the real `useChat`.

import { createTanStackConnection } from '@ghost-ui/core/adapters/tanstack';
import { runScenario } from '@ghost-ui/core/testing';
import { fetchServerSentEvents } from '@tanstack/ai-react';
import { StrictMode, useLayoutEffect } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { useAssistant } from './example.js';

const CONNECTIONS = { sdk: fetchServerSentEvents, ghost: createTanStackConnection };
let complaints: string[] = [];
console.error = (...args) => complaints.push(args.join(' '));

function open(connection, revision) {
  const listeners = new Set<() => void>();
  const threadId = crypto.randomUUID();
  let snapshot;
  function Owner() {
    const current = useAssistant({ threadId, connection }, revision);
    useLayoutEffect(() => {
      snapshot = current;
      for (const listener of [...listeners]) listener();
    }, [current]);
    return null;
  }
  const root = createRoot(document.createElement('div'));
  flushSync(() =>
    root.render(
      <StrictMode>
        <Owner />
      </StrictMode>,
    ),
  );
  return {
    getSnapshot: () => snapshot,
    subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    dispose: () => root.unmount(),
  };
}

window.play = async (name, connection, lacks) => {
  complaints = [];
  const result = await runScenario(name, {
    ...window.endpoint,
    lacks,
    timeout: 10_000,
    playsAllSteps: true,
    open: ({ revision }) => open(CONNECTIONS[connection]('/chat'), revision),
  });
  return { outcome: result.outcome, reason: result.reason, complaints };
};
