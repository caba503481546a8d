import { HttpAgent } from '@ag-ui/client';
import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';
import { WORDS } from '@ghost-ui/core/testing';
import { describe, expect, test, vi } from 'vitest';
import { describeAgUiWire } from '../support/ag-ui-wire.js';
import { describeBackend } from '../support/conformance.js';
import { openThread } from './example.js';
import { startServer } from './server.js';

// The client logs each failed run, and many of these tests cause one.
vi.spyOn(console, 'error').mockImplementation(() => {});

const backend = describeBackend('ag-ui', {
  startServer,
  lacks: {
    finishReasons: 'The protocol has no finish reason.',
    reconnect: 'AG-UI over HTTP cannot rejoin a run, so retry runs the turn again.',
  },
  open: (options: any) => createAgUiRuntime(options),
  save: (runtime) => runtime.save(),
});
describeAgUiWire(backend, openThread);

describe("the application's own agent", () => {
  const createAgent = () => new HttpAgent({ url: backend.proxy.url });

  test('shows the runs and the decisions that the application starts', async () => {
    backend.proxy.reframe();
    const agent = createAgent();
    const { chat } = await backend.open({ agent, url: undefined });
    agent.addMessage({ id: 'u', role: 'user', content: 'tool own' });
    await agent.runAgent();
    const { approvalId } = await chat.decision('staging', false);
    await agent.runAgent({ resume: [{ interruptId: approvalId, status: 'resolved', payload: { approved: false } }] });
    await chat.finished(WORDS.afterTools);
    expect(chat.tool('staging')).toMatchObject({ state: 'cancelled', approval: { state: 'denied' } });
  });

  test('reads its abort as a stop, and gets its own fetch back', async () => {
    const agent = createAgent();
    const { fetch } = agent;
    const { chat, runtime } = await backend.open({ agent, url: undefined });
    await chat.hold();
    agent.abortRun();
    await chat.idle();
    expect([chat.snapshot.controller.status, chat.replies[0].status]).toEqual(['ready', 'stopped']);
    runtime.dispose();
    expect([agent.fetch, agent.subscribers]).toEqual([fetch, []]);
  });

  test('is not sent to once it has moved to another thread', async () => {
    const agent = createAgent();
    const { chat } = await backend.open({ agent, url: undefined });
    agent.threadId = 'other';
    await expect(chat.snapshot.controller.send({ text: 'Hi' })).rejects.toMatchObject({ code: 'stale' });
    expect(agent.messages).toEqual([]);
  });
});
