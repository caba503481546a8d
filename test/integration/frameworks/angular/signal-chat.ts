import { Component, signal } from '@angular/core';
import { GHOST_TAGS, injectAiSdkStore } from '@ghost-ui/core/angular';
import { AbstractChat, type ChatState, type ChatStatus, type UIMessage } from 'ai';

/** Each token sets a new array that holds the same, changed message. */
function createState(): ChatState<UIMessage> {
  const signals = { messages: signal<UIMessage[]>([]), status: signal<ChatStatus>('ready'), error: signal(undefined) };
  const { update } = signals.messages;
  const state = {
    pushMessage: (message: UIMessage) => update((list) => [...list, message]),
    popMessage: () => update((list) => list.slice(0, -1)),
    replaceMessage: (index: number, message: UIMessage) =>
      update((list) => list.map((old, at) => (at === index ? message : old))),
    snapshot: <Value>(value: Value) => structuredClone(value),
  };
  for (const [name, cell] of Object.entries(signals)) Object.defineProperty(state, name, { get: cell, set: cell.set });
  return state as ChatState<UIMessage>;
}

class SignalChat extends AbstractChat<UIMessage> {}

@Component({ selector: 'app-root', imports: [GHOST_TAGS], template: '<main><ghost-chat [store]="store" /></main>' })
export class SignalChatPage {
  readonly store = injectAiSdkStore(new SignalChat({ id: 'Lisbon', state: createState() }));
}
