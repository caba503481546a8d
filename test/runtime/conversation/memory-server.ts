import { createServerConversation } from '@ghost-ui/core/adapter-kit';
import { onTestFinished, vi } from 'vitest';
import { Probe } from '../../../src/testing/probe.js';

export const failure = (code) => Object.assign(new Error(code), { code });
export const said = (id, actor = 'assistant') => ({ id, actor, parts: [{ type: 'text', text: id }] });
export const call = (id, input = id) => ({
  type: 'tool',
  toolCallId: id,
  toolName: 'pay',
  input,
  state: 'approval',
  approval: { id, state: 'pending' },
});

/** A server that keeps one thread. A test writes its replies, and decides which of its requests fail. */
export function createServer() {
  const streams = new Set<{ push(): void; end(): void }>();
  const faults = new Map<string, { code: string; acts: boolean; goesDown: boolean }>();
  const server = {
    state: { messages: [], running: false } as any,
    /** The name of each request that was tried. */
    requests: [] as string[],
    executed: [] as string[],
    /** The code with which every request fails. */
    down: undefined as string | undefined,
    /** Streams report nothing, as when a proxy has stalled. */
    stalled: false,
    streams,
    set(change) {
      server.state = { ...server.state, ...change };
      if (!server.stalled) for (const stream of streams) stream.push();
    },
    add: (message, more = {}) => server.set({ messages: [...server.state.messages, message], ...more }),
    /** Writes the last reply, which has these parts, for the first time or again. */
    ask(parts, more = {}) {
      const others = server.state.messages.filter(({ id }) => id !== 'asks');
      server.set({ messages: [...others, { id: 'asks', actor: 'assistant', parts }], running: false, ...more });
    },
    decide({ toolCallId, approved }) {
      const settle = (part) => {
        if (part.toolCallId !== toolCallId) return part;
        if (approved) server.executed.push(part.input);
        return { ...part, state: 'output', approval: { id: toolCallId, state: approved ? 'approved' : 'denied' } };
      };
      server.set({
        messages: server.state.messages.map((message) => ({ ...message, parts: message.parts.map(settle) })),
      });
    },
    /** Makes the next request with this name fail, after it has had its effect if `acts`. */
    failNext: (name, code, { acts = false, goesDown = false } = {}) => faults.set(name, { code, acts, goesDown }),
    cut(code = 'network') {
      server.down = code;
      for (const stream of streams) stream.end();
    },
    count: (name) => server.requests.filter((request) => request === name).length,
    async request(name, effect = () => {}) {
      server.requests.push(name);
      await Promise.resolve();
      if (server.down) throw failure(server.down);
      const fault = faults.get(name);
      faults.delete(name);
      if (fault?.goesDown) server.cut();
      if (!fault || fault.acts) effect();
      if (fault) throw failure(fault.code);
    },
  };
  return server;
}

function createDriver(server: ReturnType<typeof createServer>, host, keepsStreamOpen) {
  let state = { messages: [], running: false };
  const push = () => {
    state = server.state;
    host.changed();
  };
  const post = (name, effect) => server.request(name, effect).then(push);
  return {
    projection: { draft: (message) => message },
    read: () => state,
    expectsMore: () => keepsStreamOpen,
    async follow(signal, caughtUp) {
      await post('follow', () => {});
      caughtUp();
      if (!keepsStreamOpen) return;
      const stream = { push, end: () => {} };
      server.streams.add(stream);
      await new Promise<void>((resolve) => signal.addEventListener('abort', (stream.end = resolve)));
      server.streams.delete(stream);
    },
    createThread: () => server.request('create').then(() => 'named'),
    send({ text }) {
      const message = { id: `sent-${server.state.messages.length}`, actor: 'user', parts: [{ type: 'text', text }] };
      return post('send', () => server.add(message));
    },
    // As on real servers, only the stream reports what came of a decision.
    respond: (responses) =>
      server.request('respond', () => responses.forEach(({ decision }) => server.decide(decision))),
    stop: () => post('stop', () => server.set({ running: false })),
    store: (message) => post('store', () => server.add(message)),
  };
}

/** Lets every promise settle. The tests' timers are fake, so no wait ends meanwhile. */
export const settle = () => vi.advanceTimersByTimeAsync(0);

export async function openTab(server, { driver = {}, keepsStreamOpen = true, whileLoading, ...options }: any = {}) {
  const runtime = createServerConversation({ threadId: 'named', ...options }, (host) => ({
    ...createDriver(server, host, keepsStreamOpen),
    ...(typeof driver === 'function' ? driver(host) : driver),
  })).createRuntime();
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime);
  onTestFinished(() => chat.assertSound());
  const controller = () => chat.snapshot.controller;
  whileLoading?.(runtime);
  await settle();
  return {
    runtime,
    chat,
    controller,
    ids: () => chat.snapshot.messages.map(({ id }) => id),
    say: (text) => controller().send({ text }),
    /** How far the decision on this call has come, or else its approval's state. */
    stageOf(id) {
      const { approval } = chat.parts('tool').find(({ toolCallId }) => toolCallId === id)!;
      return approval!.unconfirmed?.stage ?? approval!.state;
    },
    decide: (id, approved = true) =>
      controller().respondToToolApproval({ messageId: 'asks', toolCallId: id, approvalId: id, approved }),
  };
}
