import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { vi } from 'vitest';

export const ON = { support: 'supported', available: true } as const;
export const OFF = { support: 'supported', available: false } as const;

export const text = (id, actor, body = id) => ({ id, actor, parts: [{ type: 'text', text: body }] });

export const approvalTool = (approval = {}, tool = {}) => ({
  type: 'tool',
  toolCallId: 'call',
  toolName: 'book_room',
  state: 'approval',
  ...tool,
  approval: { id: 'approval', state: 'pending', ...approval },
});

export const question = (more = {}) => ({
  type: 'input-request',
  requestId: 'question',
  revision: 1,
  prompt: 'When?',
  state: 'pending',
  ...more,
});

/** A transcript whose last reply has these parts. */
export const asking = (parts = [approvalTool(), question()]) => [
  text('u0', 'user'),
  text('a0', 'assistant'),
  text('u1', 'user'),
  { id: 'a1', actor: 'assistant', parts },
];

export const DECISION = { messageId: 'a1', toolCallId: 'call', approvalId: 'approval', approved: true };
export const ANSWER = { requestId: 'question', revision: 1, values: { answer: 'Monday' } };
export const FILE = { id: 'f1', name: 'minutes.txt', mediaType: 'text/plain', status: 'ready' };

export const ALL_ON = {
  send: ON,
  stop: ON,
  retry: { ...ON, target: 'latest' },
  edit: ON,
  attachments: ON,
  toolApproval: ON,
  clarification: ON,
};

export function deferred() {
  let resolve, reject;
  const promise = new Promise((...settlers) => ([resolve, reject] = settlers));
  return { promise, resolve, reject };
}

/** The refusal's code, `accepted`, or the host's own error. */
export const outcome = (command: Promise<unknown>) =>
  command.then(
    () => 'accepted',
    (error) => (error.name === 'ChatRuntimeError' ? error.code : error),
  );

/** An application that owns a conversation and supports everything. */
export function createHost(initial = {}) {
  const listeners = new Set<() => void>();
  const commands = {
    send: vi.fn(),
    stop: vi.fn(),
    retry: vi.fn(),
    editAndResubmit: vi.fn(),
    respondToToolApproval: vi.fn(),
    reconnect: vi.fn(),
  };
  const upload = vi.fn();
  const respond = vi.fn();
  let input: any = {
    identity: { threadId: 'garden', revision: 0 },
    messages: asking(),
    controller: { status: 'ready', ...commands },
    capabilities: ALL_ON,
    attachments: { send: upload },
    inputRequests: { respond },
    ...initial,
  };
  const first = input;
  const source = {
    getSnapshot: () => input,
    getServerSnapshot: () => first,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
  const store = createChatRuntimeStore(source);
  function publish(change = {}) {
    input = { ...input, ...change };
    for (const listener of [...listeners]) listener();
  }
  return {
    ...commands,
    upload,
    respond,
    source,
    store,
    listeners,
    publish,
    open: (threadId, revision = 0) => publish({ identity: { threadId, revision } }),
    control: (change) => publish({ controller: { ...input.controller, ...change } }),
    declare: (change) => publish({ capabilities: { ...input.capabilities, ...change } }),
    controller: () => store.getSnapshot().controller,
    dispatches: () => [...Object.values(commands), upload, respond].flatMap(({ mock }) => mock.calls).length,
  };
}
