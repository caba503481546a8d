import * as React from 'react';
import '../../elements/chat/provider/define.js';
import { refuse } from '../../runtime/error.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import { useChatSnapshot } from './use-chat-snapshot.js';

export type ChatRuntimeProviderProps = { readonly children?: React.ReactNode } & (
  | { readonly store: ChatRuntimeStore; readonly value?: undefined }
  | { readonly value: ChatRuntimeSnapshot; readonly store?: undefined }
);

const RuntimeContext = React.createContext<ChatRuntimeStore | undefined>(undefined);

const neverChanges = () => () => {};

/** Gives a store, or a snapshot, to `useChatRuntime` and to the Ghost elements inside it. */
export function ChatRuntimeProvider({ store, value, children }: ChatRuntimeProviderProps): React.ReactElement {
  if (!store === !value) refuse('invalid', 'Give ChatRuntimeProvider either a store or a value.');
  const provided = React.useMemo(
    () => store ?? { getSnapshot: () => value, getServerSnapshot: () => value, subscribe: neverChanges },
    [store, value],
  );
  // The properties are set through a ref, because React 18 writes props as attributes, and warns of a layout effect on a server.
  const ref = (element: HTMLElement | null) => void (element && Object.assign(element, { store, value }));
  return React.createElement(
    RuntimeContext.Provider,
    { value: provided },
    React.createElement('ghost-provider', { ref }, children),
  );
}

/** The snapshot of the nearest `ChatRuntimeProvider`. */
export function useChatRuntime(): ChatRuntimeSnapshot {
  const store = React.useContext(RuntimeContext);
  return useChatSnapshot(store ?? refuse('invalid', 'Call useChatRuntime inside a ChatRuntimeProvider.'));
}
