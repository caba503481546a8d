import type { ChatAttachment, ChatMessage } from '@ghost-ui/core/chat-model';
import type { ChatRuntimeInput, ChatRuntimeStore } from '@ghost-ui/core/chat-runtime';

/** What each framework's harness lets the tests do. */
export interface Harness {
  /** Changes the reply in the way that is usual in the framework. */
  change(mutate: (reply: any) => void): void;
  /** Replaces the array of messages with a copy. */
  publish(): void;
  /** Changes unrelated state of the parent. */
  rerender(): void;
  show(shown: boolean): void;
  sendFile(): Promise<void>;
}

export const counts = { subscribers: 0, components: 0 };

export function expose(harness: Harness): void {
  Object.assign(window, { harness, counts });
}

export function createMessages(): ChatMessage[] {
  const history = Array.from({ length: 100 }, (_, index): ChatMessage => ({
    id: `m${index}`,
    actor: index % 2 ? 'user' : 'assistant',
    parts: [{ type: 'text', text: `Message ${index}` }],
  }));
  const parts = [
    { type: 'data', name: 'counter', data: { label: 'a' } },
    { type: 'text', text: 'Streaming' },
  ] as const;
  return [...history, { id: 'reply', actor: 'assistant', status: 'streaming', parts }];
}

export function inputOf(messages: readonly ChatMessage[], change: Harness['change']): ChatRuntimeInput {
  const available = { support: 'supported', available: true } as const;
  return {
    identity: { threadId: 'long', revision: 0 },
    messages,
    controller: { status: 'streaming', send() {} },
    capabilities: { send: available, attachments: available },
    attachments: {
      async send({ attachments: [{ name, file }] }) {
        const text = `Received ${name}: ${await file!.text()}`;
        change((reply) => (reply.parts.at(-1).text = text));
      },
    },
  };
}

export function createAttachment(): ChatAttachment {
  return {
    id: 'a',
    name: 'notes.txt',
    mediaType: 'text/plain',
    status: 'ready',
    file: new File(['A note'], 'notes.txt'),
  };
}

export function counted(store: ChatRuntimeStore): ChatRuntimeStore {
  return {
    ...store,
    subscribe(listener) {
      const unsubscribe = store.subscribe(listener);
      counts.subscribers++;
      return () => {
        counts.subscribers--;
        unsubscribe();
      };
    },
  };
}

export const labelOf = (part: { data: unknown }) => (part.data as { label: string }).label;
export const intoPage = (page: string, html: string) => page.replace('<div id="app">', () => `<div id="app">${html}`);
