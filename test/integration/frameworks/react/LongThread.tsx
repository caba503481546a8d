import type { DataPart } from '@ghost-ui/core/chat-model';
import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { Chat } from '@ghost-ui/core/components/chat';
import { useEffect, useState } from 'react';
import { counted, counts, createAttachment, createMessages, expose, inputOf, labelOf } from './harness';

const listeners = new Set<() => void>();
let input = inputOf(createMessages(), change);

function change(mutate: (reply: unknown) => void) {
  const reply = structuredClone(input.messages.at(-1)!);
  mutate(reply);
  input = { ...input, messages: [...input.messages.slice(0, -1), reply] };
  for (const listener of listeners) listener();
}

const store = counted(
  createChatRuntimeStore({
    getSnapshot: () => input,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  }),
);

function Counter({ part }: { part: DataPart }) {
  const [clicks, setClicks] = useState(0);
  useEffect(() => {
    counts.components++;
    return () => void counts.components--;
  }, []);
  return (
    <button className="counter" onClick={() => setClicks(clicks + 1)}>
      Counter {labelOf(part)}: {clicks}
    </button>
  );
}

export function LongThread() {
  const [shown, show] = useState(true);
  const [, rerender] = useState({});
  useEffect(() => {
    expose({
      change,
      publish: () => change(() => {}),
      rerender: () => rerender({}),
      show,
      sendFile: () => store.getSnapshot().controller.send({ text: '', attachments: [createAttachment()] }),
    });
  }, []);
  return (
    <main>
      {shown && (
        <Chat
          store={store}
          suggestions={['Hello']}
          renderers={{
            'code:csv': ({ code }) => <output>Sheet {code}</output>,
            'data:counter': ({ part }) => (labelOf(part) === 'done' ? <p>Finished</p> : <Counter part={part} />),
          }}
        />
      )}
    </main>
  );
}
