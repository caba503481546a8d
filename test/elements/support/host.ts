import { createChatRuntimeStore } from '../../../src/chat-runtime.js';

export const on = { support: 'supported', available: true };
export const off = (reason?) => ({ support: 'supported', available: false, reason });

export const message = (id, actor, content, more = {}): any => ({
  id,
  actor,
  status: 'complete',
  parts: typeof content === 'string' ? [{ type: 'text', text: content }] : content,
  ...more,
});

export const tool = (toolName, state, more = {}): any => ({
  type: 'tool',
  toolCallId: `call-${toolName}`,
  toolName,
  state,
  ...more,
});

export const pending = (toolName, input = {}, approval = {}) =>
  tool(toolName, 'approval', { input, approval: { id: `approval-${toolName}`, state: 'pending', ...approval } });

/**
 * An application that owns a conversation, behind the real runtime. It records each command in `calls`, answers
 * it with `host.handle`, and changes nothing until the test calls `set`.
 */
export function createHost(initial: any = {}) {
  const listeners = new Set<() => void>();
  let state = {
    threadId: 'garden',
    revision: 0,
    messages: [],
    status: 'ready',
    error: undefined,
    capabilities: {},
    ...initial,
  };
  let input;

  function build() {
    const { threadId, revision, messages, status, error } = state;
    const idle = status === 'ready' || status === 'error';
    const command = (name) => (request?, context?) => {
      host.calls.push({ name, threadId, ...request });
      return host.handle(name, request, context);
    };
    const whenIdle = { support: 'supported', available: idle };
    return {
      identity: { threadId, revision },
      messages,
      controller: {
        status,
        error,
        loading: state.loading,
        reconnecting: state.reconnecting,
        typing: state.typing,
        selectVersion: command('version'),
        send: command('send'),
        stop: command('stop'),
        retry: command('retry'),
        editAndResubmit: command('edit'),
        respondToToolApproval: command('approval'),
        reconnect: state.canReconnect ? command('reconnect') : undefined,
      },
      attachments: { send: command('send') },
      inputRequests: { respond: command('answer') },
      capabilities: {
        send: whenIdle,
        stop: { support: 'supported', available: !idle },
        retry: { ...whenIdle, target: 'latest' },
        edit: whenIdle,
        toolApproval: on,
        clarification: on,
        ...state.capabilities,
      },
    };
  }

  const getSnapshot = () => (input ??= build());
  const host = {
    calls: [] as any[],
    handle: (() => {}) as any,
    listeners,
    store: createChatRuntimeStore({
      getSnapshot,
      getServerSnapshot: getSnapshot,
      subscribe(listener) {
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
    }),
    get messages() {
      return state.messages;
    },
    set(change) {
      state = { ...state, ...change };
      input = undefined;
      for (const listener of [...listeners]) listener();
    },
    switchTo: (threadId, messages = []) =>
      host.set({ threadId, revision: state.revision + 1, messages, status: 'ready' }),
    /** Replaces the content of the streaming reply, and starts one if there is none. */
    stream(content, id = 'reply') {
      const kept = state.messages.at(-1)?.id === id ? state.messages.slice(0, -1) : state.messages;
      host.set({
        status: 'streaming',
        messages: [...kept, message(id, 'assistant', content, { status: 'streaming' })],
      });
    },
    finish: () =>
      host.set({
        status: 'ready',
        messages: state.messages.with(-1, { ...state.messages.at(-1), status: 'complete' }),
      }),
  };
  return host;
}

/** A promise that the test settles. */
export function deferred() {
  const handle: any = {};
  handle.promise = new Promise((resolve, reject) => Object.assign(handle, { resolve, reject }));
  return handle;
}
