// What the real `streamText` executes, and what its model is told, when a decision or a retry meets trouble.

import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { TOOL_NAME, WORDS } from '@ghost-ui/core/testing';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { startProxy } from '../../../integration/backends/support/proxy.js';
import { outcome } from '../../../runtime/host.js';
import { CHATS } from './chats.js';
import { QUESTION_TOOL, startServer } from './server.js';

const pay = (key, target) => ({ type: 'tool-call', name: TOOL_NAME, id: 'call', input: { key, target } });

/** Asks for one payment, waits with the stream open, and may then ask for another under the same call ID. */
async function* payments(name, key, model) {
  yield pay(key, 'alice 5');
  await model.held(key);
  if (name === 'repeat') yield pay(key, 'bob 5000');
}

async function* failure() {
  yield { type: 'error', message: WORDS.modelError };
}

let server, proxy, modelFails;
beforeAll(async () => {
  server = await startServer({
    play(prompt, results, model) {
      const [name, key] = prompt.split(' ');
      if (modelFails) return failure();
      return !results && (name === 'pay' || name === 'repeat') ? payments(name, key, model) : undefined;
    },
  });
  proxy = await startProxy(server.url);
});
afterEach(() => {
  proxy.restore();
  modelFails = false;
  server.bodies.length = server.executed.length = 0;
});
afterAll(() => Promise.all([proxy.close(), server.close()]));

const controllerOf = (chat) => chat.snapshot.controller;
const targets = () => server.executed.map(({ target }) => target);
const stageOf = (chat, target) => chat.tool(target)?.approval?.unconfirmed?.stage;

async function probe(store) {
  onTestFinished(() => store.dispose());
  return new Probe(store);
}

async function approveWhileOpen(chat, script) {
  const turn = await chat.send(script);
  await controllerOf(chat).respondToToolApproval(await chat.decision('alice 5', true));
  await chat.until('the decision to be held', () => stageOf(chat, 'alice 5') === 'held');
  return turn;
}

async function approveAndLoseResponse(chat) {
  await chat.send('tool');
  const decision = await chat.decision('staging', true);
  await chat.idle();
  proxy.loseNextResponse();
  await controllerOf(chat).respondToToolApproval(decision);
  await chat.idle('an unknown outcome', () => stageOf(chat, 'staging') === 'unknown');
  await expect.poll(targets).toEqual(['staging']);
  return decision;
}

describe.for(Object.entries(CHATS))('%s', ([, create]) => {
  const open = async (options = {}) => probe(await create(proxy.url, options, {}));

  test('a held approval goes out once when the stream ends', async () => {
    const chat = await open();
    server.release((await approveWhileOpen(chat, 'pay')).key);
    await chat.finished(WORDS.afterTools);
    expect(targets()).toEqual(['alice 5']);
  });

  test('an approval never passes to other arguments under the same call ID', async () => {
    const chat = await open();
    server.release((await approveWhileOpen(chat, 'repeat')).key);
    await chat.idle('the second request', () => chat.tool('bob 5000')?.state === 'approval');
    expect([stageOf(chat, 'bob 5000'), server.bodies.length]).toEqual([undefined, 1]);
    // The application's own chat has written the second call over the first.
    const stillShown = chat.tool('alice 5') ? ['alice 5'] : [];
    await chat.decide('bob 5000', false);
    await chat.finished(WORDS.afterTools);
    expect(targets()).toEqual(stillShown);
  });

  test('Stop takes a held approval back', async () => {
    const chat = await open();
    const { key } = await approveWhileOpen(chat, 'pay');
    await controllerOf(chat).stop();
    server.release(key);
    await chat.idle('the stop', () => chat.replies[0].ending === 'stopped');
    expect(chat.tool('alice 5').approval).toMatchObject({ state: 'pending' });
    expect(stageOf(chat, 'alice 5')).toBeUndefined();
    await chat.echo();
    expect([targets(), server.bodies.length]).toEqual([[], 2]);
  });

  test.for(['a new message', 'Retry'])(
    'after a 504 the card does not come back, and with %s the model hears that the tool may have run',
    async (next) => {
      const chat = await open();
      const decision = await approveAndLoseResponse(chat);
      expect(await outcome(controllerOf(chat).respondToToolApproval(decision))).not.toBe('accepted');
      if (next === 'Retry') {
        await controllerOf(chat).retry();
        await chat.finished(WORDS.afterTools);
      } else await chat.echo();
      expect(JSON.stringify(server.prompts.at(-1))).toContain('The tool may have run');
      expect([targets(), stageOf(chat, 'staging')]).toEqual([['staging'], 'unknown']);
    },
  );

  test('Retry goes on from the result of a tool that has run', async () => {
    const chat = await open();
    await chat.send('tool');
    const decision = await chat.decision('staging', true);
    modelFails = true;
    await controllerOf(chat).respondToToolApproval(decision);
    await chat.idle('the failure', () => controllerOf(chat).error);
    modelFails = false;
    await controllerOf(chat).retry();
    await chat.finished(WORDS.afterTools);
    expect([targets(), chat.tool('staging').state]).toEqual([['staging'], 'output']);
  });

  test('an early Retry while offline leaves all eight messages', async () => {
    const chat = await open();
    for (let turn = 0; turn < 4; turn++) await chat.echo();
    const { messages } = chat.snapshot;
    vi.stubGlobal('navigator', { onLine: false });
    onTestFinished(() => void vi.stubGlobal('navigator', { onLine: true }));
    proxy.cut();
    await expect(controllerOf(chat).retry({ messageId: messages[1].id })).rejects.toMatchObject({ code: 'offline' });
    await chat.idle('the thread as it was', () => chat.snapshot.messages.length === 8);
    expect(chat.snapshot.messages).toEqual(messages);
    if (chat.store.save) expect(chat.store.save().messages).toHaveLength(8);
    proxy.restore();
    await chat.echo();
    expect(server.bodies.at(-1).messages).toHaveLength(9);
  });

  test('a replay never empties a reply that a decision has continued', async () => {
    const chat = await open({ resumable: true });
    await approveAndLoseResponse(chat);
    await controllerOf(chat).reconnect();
    await chat.idle('the attempt to end', () => !controllerOf(chat).reconnecting);
    expect([chat.tool('staging').approval.state, targets()]).toEqual(['approved', ['staging']]);
  });
});

describe('a chat that Ghost creates, on a server that replays', () => {
  const open = () => probe(createAiSdkRuntime({ url: proxy.url, resumable: true, questionTools: [QUESTION_TOOL] }));

  test('learns the outcome of a decision whose response was lost', async () => {
    const chat = await open();
    await approveAndLoseResponse(chat);
    await chat.finished(WORDS.afterTools);
    expect(chat.parts('tool')).toMatchObject([{ state: 'output', approval: { state: 'approved' } }]);
    expect([stageOf(chat, 'staging'), targets()]).toEqual([undefined, ['staging']]);
  });

  test.for(['decision', 'answer', 'message'])(
    'ignores the replay of the run before a %s that never arrived',
    async (kind) => {
      const chat = await open();
      await chat.send({ decision: 'tool', answer: 'question', message: 'echo' }[kind]);
      await chat.idle();
      proxy.cut();
      if (kind === 'decision') await chat.decide('staging', true);
      else if (kind === 'message') await chat.send('echo');
      else {
        const [{ requestId }] = chat.parts('input-request');
        await chat.snapshot.inputRequests.respond({ requestId, revision: 0, values: { colour: 'blue' } });
      }
      await chat.idle('the failure', () => controllerOf(chat).error);
      const { messages } = chat.snapshot;
      proxy.restore();
      await controllerOf(chat).reconnect();
      expect([chat.snapshot.messages, controllerOf(chat).error.code]).toEqual([messages, 'network']);
      expect(textOf(chat.replies)).toBe('');
    },
  );
});
