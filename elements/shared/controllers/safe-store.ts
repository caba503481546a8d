import { failureOf } from '../../../runtime/adapter/failure.js';
import { createChatRuntimeBinding } from '../../../runtime/binding.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatRuntimeInput, ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';

const safeStores = new WeakSet<ChatRuntimeStore>();

/** Declares that a store's `getSnapshot` cannot throw, so that consumers need not wrap it again. */
export function markSafe(store: ChatRuntimeStore): ChatRuntimeStore {
  safeStores.add(store);
  return store;
}

/** A snapshot that shows the fault and the given transcript, and refuses every command. */
function faultSnapshot(error: unknown, lastGood: ChatRuntimeSnapshot | undefined): ChatRuntimeSnapshot {
  const named = isRecord(error) && typeof error.threadId === 'string' ? error.threadId : '';
  const kept = named && named !== lastGood?.identity.threadId ? undefined : lastGood;
  const input: ChatRuntimeInput = {
    identity: kept?.identity ?? { threadId: named || 'invalid', revision: 0 },
    messages: kept?.messages ?? [],
    controller: { status: 'error', error: failureOf(error), send() {} },
    capabilities: { send: { support: 'supported', available: false } },
  };
  const snapshot = createChatRuntimeBinding(() => input)();
  // With no thread known, an empty ID keeps views from filing anything under a made-up one.
  return kept || named ? snapshot : { ...snapshot, identity: { threadId: '', revision: 0 } };
}

/** Wraps a store so that a bad snapshot leaves the last good transcript of that thread on screen. */
export function safeStore(store: ChatRuntimeStore, report: (error: unknown) => void): ChatRuntimeStore {
  if (safeStores.has(store)) return store;
  let lastGood: ChatRuntimeSnapshot | undefined;
  let fault: ChatRuntimeSnapshot | undefined;
  return markSafe({
    getServerSnapshot: store.getServerSnapshot && (() => store.getServerSnapshot!()),
    subscribe: (listener) => store.subscribe(listener),
    getSnapshot() {
      try {
        lastGood = store.getSnapshot();
        fault = undefined;
        return lastGood;
      } catch (error) {
        const next = faultSnapshot(error, lastGood);
        if (
          fault?.identity.threadId !== next.identity.threadId ||
          fault.controller.error?.message !== next.controller.error?.message
        ) {
          fault = next;
          report(error);
        }
        return fault;
      }
    },
  });
}
