import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  runScenario,
  scenarioNames,
  WORDS,
  type ConformanceFixture,
  type ConformanceRuntime,
  type OpenOptions,
  type ScenarioResult,
} from '@ghost-ui/core/testing';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { createId } from '../../../../runtime/id.js';
import { awaitsReader } from '../../../../runtime/transcript.js';
import { createMemoryStorage } from '../../../../src/threads/storage/memory.js';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { startProxy, type Failure, type Proxy } from './proxy.js';

export { Probe, textOf };

/** Runs the suite as one test for each scenario, and records the results for the support table. */
export function describeConformance(name: string, getFixture: () => ConformanceFixture<any>) {
  describe(`${name} conformance`, () => {
    const results: ScenarioResult[] = [];
    test.for(scenarioNames)('%s', async (scenario, { skip }) => {
      const result = await runScenario(scenario, getFixture());
      if (result.outcome === 'failed') throw result.error;
      results.push(result);
      if (result.outcome === 'skipped') skip(result.reason);
    });
    afterAll(() => {
      const folder = process.env.CONFORMANCE_RESULTS;
      if (!folder) return;
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `${name}.json`), JSON.stringify(results));
    });
  });
}

export interface BackendServer extends Pick<ConformanceFixture, 'release' | 'executions'> {
  url: string;
  close(): unknown;
}

export interface Backend<Runtime extends ConformanceRuntime, Server extends BackendServer> extends Pick<
  ConformanceFixture<Runtime>,
  'lacks' | 'save' | 'timeout' | 'runsWhileAsking'
> {
  startServer(): Promise<Server>;
  /** `url` is the server's, through the proxy. */
  open(options: OpenOptions & { url: string; headers?: Record<string, string> }): Runtime | Promise<Runtime>;
}

const CAUSES: [Failure | 'cut', RegExp][] = [
  [401, /401/],
  [500, /500/],
  [404, /404/],
  ['html', /HTML page/],
  ['cut', /Could not reach|connection was lost/],
];

/**
 * Starts a backend behind the proxy for this test file, and runs the suite and the checks of the wire
 * that every adapter must pass. The result serves the file's own tests.
 */
export function describeBackend<Runtime extends ConformanceRuntime, Server extends BackendServer>(
  name: string,
  backend: Backend<Runtime, Server>,
) {
  const opened: Runtime[] = [];
  const context = {
    server: undefined as unknown as Server,
    proxy: undefined as unknown as Proxy,
    /** Opens a runtime that is disposed of after the test. */
    async open(options: Partial<Parameters<typeof backend.open>[0]> & Record<string, unknown> = {}) {
      const runtime = await backend.open({ url: context.proxy.url, revision: 0, ...options });
      opened.push(runtime);
      return { runtime, chat: new Probe(runtime, backend.timeout) };
    },
  };

  beforeAll(async () => {
    context.server = await backend.startServer();
    context.proxy = await startProxy(context.server.url);
  });
  afterEach(() => {
    for (const runtime of opened.splice(0)) runtime.dispose();
    context.proxy.restore();
  });
  afterAll(async () => {
    await context.proxy?.close();
    await context.server?.close();
  });

  describeConformance(name, () => ({
    lacks: backend.lacks,
    timeout: backend.timeout,
    save: backend.save,
    runsWhileAsking: backend.runsWhileAsking,
    open: (options) => backend.open({ ...options, url: context.proxy.url }),
    release: (key) => context.server.release(key),
    executions: (key) => context.server.executions(key),
    playsAllSteps: true,
    cut: context.proxy.cut,
    refuse: context.proxy.fail,
    loseNextResponse: context.proxy.loseNextResponse,
    restore: context.proxy.restore,
  }));

  test(`${name} carries the reader's fields in each request, beside the protocol's own keys`, async () => {
    const { chat } = await context.open();
    async function bodiesOf(command: () => Promise<void>, reply: string) {
      const before = context.proxy.bodies.length;
      await command();
      await chat.finished(reply);
      return context.proxy.bodies.slice(before).join();
    }
    const clashing = { messages: 'x', input: 'x', parts: 'x', tools: true, stream: false, command: 'x', type: 'x' };
    const send = () => chat.snapshot.controller.send({ text: 'echo one', fields: { tone: 'dry', ...clashing } });
    expect(await bodiesOf(send, 'Echo one')).toContain('"tone":"dry"');
    if (chat.snapshot.capabilities.edit.support !== 'supported') return;

    const retry = () => chat.snapshot.controller.retry({ fields: { tone: 'warm' } });
    expect(await bodiesOf(retry, 'Echo one')).toContain('"tone":"warm"');
    const messageId = chat.snapshot.messages[0]!.id;
    const edit = () =>
      chat.snapshot.controller.editAndResubmit({ messageId, text: 'echo two', fields: { tone: 'odd' } });
    expect(await bodiesOf(edit, 'Echo two')).toContain('"tone":"odd"');
  });

  describe(`${name} reopened`, () => {
    async function reopen(runtime: Runtime) {
      const threadId = runtime.getThreadId?.() ?? runtime.getSnapshot().identity.threadId;
      const saved = backend.save && JSON.parse(JSON.stringify(await backend.save(runtime)));
      runtime.dispose();
      return (await context.open({ threadId, saved })).chat;
    }

    test('never looks like a new thread, and a send that comes early follows the history', async () => {
      const first = await context.open();
      expect(first.chat.snapshot.controller.loading).toBeUndefined();
      const { prompt } = await first.chat.echo();
      const chat = await reopen(first.runtime);
      const looksNew = () => !chat.snapshot.controller.loading && !chat.snapshot.messages.length;
      const seen = [looksNew()];
      chat.store.subscribe(() => seen.push(looksNew()));
      await chat.snapshot.controller.send({ text: 'echo next' });
      await chat.finished('Echo next');
      expect(seen).not.toContain(true);
      expect([chat.prompts, chat.snapshot.controller.loading]).toEqual([[prompt, 'echo next'], undefined]);
    });

    test('has the mentions of a message, which each send, retry and edit gave the backend', async () => {
      const { chat, runtime } = await context.open();
      const ada = { char: '@', id: 'user-7f3a', label: 'Ada </mentions>', text: '@Ada', start: 9 };
      const prompt = (probe: Probe) => probe.snapshot.messages.findLast(({ actor }) => actor === 'user')!;
      const shown = (probe: Probe) => prompt(probe).parts.map(({ text, mentions }: any) => ({ text, mentions }));
      async function expectSent(command: () => Promise<void>, reply: string, text: string, start: number) {
        const before = context.proxy.bodies.length;
        await command();
        await chat.finished(reply);
        expect(shown(chat)).toEqual([{ text, mentions: [{ ...ada, start }] }]);
        return context.proxy.bodies.slice(before).join();
      }
      const first = 'echo one @Ada';
      const send = () => chat.snapshot.controller.send({ text: first, mentions: [ada] });
      expect(await expectSent(send, 'Echo one', first, 9)).toContain(ada.id);
      let last = { text: first, mentions: [ada] };
      if (chat.snapshot.capabilities.edit.support === 'supported') {
        await chat.available('edit');
        last = { text: 'echo three @Ada', mentions: [{ ...ada, start: 11 }] };
        const edit = () => chat.snapshot.controller.editAndResubmit({ messageId: prompt(chat).id, ...last });
        expect(await expectSent(edit, 'Echo three', last.text, 11)).toContain(ada.id);
        await chat.available('retry');
        await expectSent(() => chat.snapshot.controller.retry(), 'Echo three', last.text, 11);
      }
      const reopened = await reopen(runtime);
      await reopened.until('the history', () => reopened.prompts.length);
      expect(shown(reopened)).toEqual([last]);
    });

    if (backend.save) {
      test('with a storage, is followed by another runtime, which can then decide and send', async () => {
        const stored = { storage: createMemoryStorage(), threadId: createId() };
        const [first, second] = [await context.open(stored), await context.open(stored)];
        const { key } = await first.chat.hold();
        await second.chat.until('the reply', () => second.chat.replies.at(-1)?.status === 'streaming');
        await context.server.release(key);
        await second.chat.finished(WORDS.beforeHold + WORDS.afterHold);
        if (!backend.lacks?.toolApproval) {
          const toolKey = createId();
          await second.chat.snapshot.controller.send({ text: `tool ${toolKey}` });
          const pending = () => first.chat.replies.at(-1)?.parts.find(awaitsReader) as any;
          await first.chat.until('the request', () => pending() && first.chat.snapshot.controller.status === 'ready');
          const { toolCallId, approval } = pending();
          const decision = {
            messageId: first.chat.replies.at(-1)!.id,
            toolCallId,
            approvalId: approval.id,
            approved: true,
          };
          await first.chat.snapshot.controller.respondToToolApproval(decision);
          await second.chat.finished(WORDS.afterTools);
          expect(await context.server.executions(toolKey)).toBe(1);
        }
        await second.chat.echo();
        await expect.poll(() => textOf(first.chat.snapshot.messages)).toBe(textOf(second.chat.snapshot.messages));
      });

      test('shows a reply that was saved mid-stream as cut off, and can retry it', async () => {
        const first = await context.open();
        const { key } = await first.chat.hold();
        const chat = await reopen(first.runtime);
        expect([chat.snapshot.controller.error?.code, chat.replies.at(-1)!.status]).toEqual(['disconnected', 'error']);
        await context.server.release(key);
        await chat.snapshot.controller.retry();
        await chat.finished(WORDS.beforeHold + WORDS.afterHold);
      });

      test.skipIf(backend.lacks?.toolApproval)('asks again for a decision that was never sent', async () => {
        const { chat, runtime } = await context.open();
        await chat.send('two-tools');
        await chat.decision('production', true);
        await chat.idle();
        await chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
        const tools = (await reopen(runtime)).parts('tool');
        expect(tools.map(({ approval }) => approval?.state)).toEqual(['pending', 'pending']);
      });

      test('still shows a failed run as failed, and only in its own thread', async () => {
        const { chat, runtime } = await context.open();
        await chat.send('error');
        const error = await chat.until('the failure', () => chat.snapshot.controller.error);
        const saved = await backend.save!(runtime);
        await expect(context.open({ threadId: 'other', saved })).rejects.toThrow(/belongs to thread/);
        expect((await reopen(runtime)).snapshot.controller).toMatchObject({ status: 'error', error });
      });
    } else {
      test('gives back a send that would settle a question which had not loaded yet', async () => {
        const first = await context.open();
        const { prompt } = await first.chat.send('question');
        await first.chat.until('the question', () => first.chat.parts('input-request').length);
        const chat = await reopen(first.runtime);
        await expect(chat.snapshot.controller.send({ text: 'blind' })).rejects.toMatchObject({ code: 'unavailable' });
        expect([chat.prompts, chat.parts('input-request')]).toMatchObject([[prompt], [{ state: 'pending' }]]);
      });

      test('stops loading when its history cannot be read', async () => {
        const first = await context.open();
        await first.chat.echo();
        context.proxy.fail(401);
        const chat = await reopen(first.runtime);
        await chat.until('the failure', () => chat.snapshot.controller.error);
        expect(chat.snapshot.controller.loading).toBeUndefined();
      });
    }
  });

  describe(`${name} wire`, () => {
    test('reads CRLF frames, comments and characters split across packets', async () => {
      context.proxy.reframe();
      context.proxy.split();
      const { chat } = await context.open();
      await context.server.release((await chat.hold()).key);
      await chat.finished(WORDS.beforeHold + WORDS.afterHold);
    });

    test.for(CAUSES)('names the cause of failure %s, keeps the text and goes on', async ([failure, cause]) => {
      const { chat } = await context.open();
      await chat.available('send');
      if (failure === 'cut') context.proxy.cut();
      else context.proxy.fail(failure);
      const rejection = await chat.snapshot.controller.send({ text: 'echo again' }).catch((error) => error);
      if (!rejection) await chat.until('status error', () => chat.snapshot.controller.status === 'error');
      expect((rejection ?? chat.snapshot.controller.error).message).toMatch(cause);
      expect(chat.prompts).toEqual(rejection ? [] : ['echo again']);

      context.proxy.restore();
      const { controller, capabilities } = chat.snapshot;
      if (rejection) {
        if (controller.error) await controller.reconnect?.();
        await chat.available('send');
        await chat.snapshot.controller.send({ text: 'echo again' });
      } else if (capabilities.retry.support === 'supported') await controller.retry();
      else await controller.reconnect!();
      await chat.finished('Echo again');
      expect(chat.prompts).toEqual(['echo again']);
    });

    test("sends the host's headers with every request", async () => {
      await expect.poll(context.proxy.connections).toBe(0);
      const start = context.proxy.requests.length;
      const { chat } = await context.open({ headers: { 'x-tenant': 'north' } });
      await chat.echo();
      const tenants = context.proxy.requests.slice(start).map(({ headers }) => headers['x-tenant']);
      expect(new Set(tenants)).toEqual(new Set(['north']));
    });

    test('closes its connections when disposed of', async () => {
      const { chat, runtime } = await context.open();
      const { key } = await chat.hold();
      await expect.poll(context.proxy.connections).toBeGreaterThan(0);
      runtime.dispose();
      await expect.poll(context.proxy.connections).toBe(0);
      await context.server.release(key);
    });
  });

  return context;
}
