import { ContextProvider, ContextRoot, createContext } from '@lit/context';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';

/** Carries the stable store. A snapshot here would update every consumer for each token. */
export const chatRuntimeContext = createContext<ChatRuntimeStore | undefined>(Symbol.for('ghost-ui.runtime'));

let root: ContextRoot | undefined;

/** Lets a provider that is defined or attached late reach the consumers that asked before it. */
export function awaitLateProviders(): void {
  if (root) return;
  root = new ContextRoot();
  root.attach(document.documentElement);
}

export interface ChatRuntimeProvision {
  /** Replaces the store that descendants get. */
  setValue(store: ChatRuntimeStore | undefined): void;
}

/** Makes any element a provider, also one that is already in the page. */
export function provideChatRuntime(element: HTMLElement, store?: ChatRuntimeStore): ChatRuntimeProvision {
  const provider = new ContextProvider(element, { context: chatRuntimeContext, initialValue: store });
  if (element.isConnected) provider.hostConnected();
  return provider;
}
