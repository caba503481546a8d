import { WORDS } from '@ghost-ui/core/testing';
import { describe, expect, test } from 'vitest';
import { FINISHED, replay, say, STARTED } from './ag-ui-events.js';
import { Probe, textOf } from './conformance.js';

const throughJson = (value: unknown) => JSON.parse(JSON.stringify(value));

/** What the two adapters that speak AG-UI events have in common. `backend` comes from `describeBackend`. */
export function describeAgUiWire(backend: any, openThread: (url: string, id: string, storage: any) => any) {
  test("the docs' example brings back an approval that is pending, and not one that was taken", async () => {
    const items = new Map();
    const storage = { getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) };
    const first = openThread(backend.proxy.url, 'thread-1', storage);
    const before = new Probe(first);
    await before.send('tool');
    await before.decision('staging', true);
    first.dispose();

    const second = openThread(backend.proxy.url, 'thread-1', storage);
    const after = new Probe(second);
    await after.decide('staging', true);
    const { chat } = await backend.open({ saved: JSON.parse(items.get('thread-1')) });
    expect(chat.tool('staging').approval.state).toBe('approved');
    await after.finished(WORDS.afterTools);
    expect(after.tool('staging')?.output).toBe('Deployed to staging.');
    second.dispose();
  });

  test("the docs' example saves a reply that is still streaming", async () => {
    const items = new Map();
    const storage = { getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) };
    const runtime = openThread(backend.proxy.url, 'thread-2', storage);
    await new Probe(runtime).hold();
    await expect.poll(() => items.get('thread-2')).toContain(WORDS.beforeHold);
    runtime.dispose();
    const { chat } = await backend.open({ saved: JSON.parse(items.get('thread-2')) });
    expect([textOf(chat.replies), chat.replies[0].ending]).toEqual([WORDS.beforeHold, 'disconnected']);
  });

  describe('a run', () => {
    test('that ends cleanly with no RUN_FINISHED was cut off', async () => {
      const { chat } = await backend.open();
      await chat.hold();
      backend.proxy.end();
      await chat.idle();
      expect(chat.snapshot.controller.error.code).toBe('disconnected');
      expect(chat.replies.at(-1).status).toBe('error');
    });

    test('refuses a message while it is under way, and has a run ID', async () => {
      const { chat } = await backend.open();
      await chat.hold();
      expect(chat.snapshot.identity.runId).toBeTruthy();
      await expect(chat.snapshot.controller.send({ text: 'more' })).rejects.toMatchObject({ code: 'unavailable' });
    });

    test('that is stopped before any answer leaves a stopped reply, which a retry replaces', async () => {
      const { chat } = await backend.open();
      void chat.snapshot.controller.send({ text: 'echo soon' });
      await chat.snapshot.controller.stop();
      await chat.idle();
      expect(chat.replies).toMatchObject([{ status: 'stopped', parts: [] }]);
      await chat.snapshot.controller.retry();
      await chat.finished('Echo soon');
      expect(chat.replies).toHaveLength(1);
    });

    test('changes only the streaming message with each token', async () => {
      const { chat } = await backend.open();
      await chat.echo();
      const { key } = await chat.hold();
      const before = chat.snapshot.messages;
      backend.server.release(key);
      await chat.finished(WORDS.beforeHold + WORDS.afterHold);
      expect(chat.snapshot.messages.map((message: any) => before.includes(message))).toEqual([true, true, true, false]);
    });

    test('leaves no empty message where reasoning is hidden', async () => {
      const { chat } = await backend.open();
      await chat.echo('reasoning');
      expect(chat.replies).toHaveLength(1);
    });

    test('reads data on several lines, lone CR line ends and a byte order mark', async () => {
      const events = [
        { ...STARTED, threadId: 't', runId: 'r' },
        ...say('m', 'Hi'),
        { ...FINISHED, threadId: 't', runId: 'r' },
      ];
      const frames = events.map((event) => `${JSON.stringify(event, null, 1).replace(/^/gm, 'data:')}\n\n`);
      const body = `\uFEFF${frames.join('data:\n\nother: field\n\n').replaceAll('\n', '\r')}`;
      const fetch = async () => new Response(body, { headers: { 'content-type': 'Text/Event-Stream; charset=utf-8' } });
      const { chat } = await backend.open({ fetch });
      await chat.send('echo');
      await chat.idle();
      expect([chat.snapshot.controller.status, textOf(chat.replies)]).toEqual(['ready', 'Hi']);
    });

    test('names an address that answers with JSON', async () => {
      const { chat } = await backend.open({ fetch: async () => Response.json({ ok: true }) });
      await chat.send('echo');
      await chat.idle();
      expect(chat.snapshot.controller.error.code).toBe('not-an-api');
    });

    test('shows activity, and gives custom events to mapData', async () => {
      const content = { title: 'Search', status: 'in_progress', steps: [{ label: 'Index', status: 'failed' }] };
      const { fetch } = replay([
        STARTED,
        { type: 'ACTIVITY_SNAPSHOT', messageId: 'a', activityType: 'plan', content },
        { type: 'ACTIVITY_SNAPSHOT', messageId: 'b', activityType: 'chart', content: { points: [1] } },
        ...say('m', 'Hi'),
        { type: 'CUSTOM', name: 'price', value: 3 },
        FINISHED,
      ]);
      const mapData = ({ name, data }: any) => (name === 'price' ? { type: 'text', text: ` $${data}` } : undefined);
      const { chat } = await backend.open({ fetch, mapData });
      await chat.send('echo');
      await chat.idle();
      expect(chat.parts('activity')).toEqual([
        { type: 'activity', label: 'Search', state: 'running', steps: [{ label: 'Index', state: 'error' }] },
      ]);
      expect(chat.parts('data')).toEqual([{ type: 'data', name: 'chart', data: { points: [1] } }]);
      expect(textOf(chat.replies)).toBe('Hi $3');
    });

    test('keeps a burst of custom events in order, without mapping them all again for each one', async () => {
      const values = Array.from({ length: 1000 }, (_, index) => index);
      const events = values.map((value) => ({ type: 'CUSTOM', name: 'step', value }));
      const { fetch } = replay([STARTED, ...say('m', 'Hi'), ...events, FINISHED]);
      let mapped = 0;
      const { chat } = await backend.open({ fetch, mapData: () => void mapped++ });
      await chat.send('echo');
      await chat.idle();
      expect(chat.parts('data').map(({ data }: any) => data)).toEqual(values);
      expect(mapped).toBeLessThan(values.length ** 2 / 10);
    });

    test('sends a file, and an edit keeps it', async () => {
      expect((await backend.open()).chat.snapshot.capabilities.attachments.support).toBe('unsupported');
      const { chat } = await backend.open({ inlineFiles: true });
      const file = new File([new Uint8Array([0, 255])], 'a.png');
      const attachments = [{ id: 'f', name: 'a.png', mediaType: 'image/png', status: 'ready', file }];
      await chat.snapshot.controller.send({ text: 'echo one', attachments });
      await chat.finished('Echo one');
      await chat.snapshot.controller.editAndResubmit({ messageId: chat.snapshot.messages[0].id, text: 'echo two' });
      await chat.finished('Echo two');
      expect(chat.prompts).toEqual(['echo two']);
      expect(chat.parts('file')).toMatchObject([{ name: 'a.png', url: 'data:image/png;base64,AP8=' }]);
    });
  });

  describe('interrupts', () => {
    const states = (chat: any) => chat.parts('tool').map(({ approval }: any) => approval?.state);

    test('hold back a new message, with a reason, but not an edit', async () => {
      const { chat } = await backend.open();
      await chat.send('tool');
      await chat.decision('staging', true);
      await expect(chat.snapshot.controller.send({ text: 'more' })).rejects.toThrow('Answer the pending request');
      await chat.snapshot.controller.editAndResubmit({ messageId: chat.snapshot.messages[0].id, text: 'echo no' });
      await chat.finished('Echo no');
      await chat.echo();
      expect(chat.parts('tool')).toEqual([]);
    });

    test('are answered together, and all open again if the answers do not arrive', async () => {
      const { chat, runtime } = await backend.open();
      const { key } = await chat.send('two-tools');
      await chat.decide('staging', true);
      const sent = backend.proxy.requests.length;
      expect(chat.tool('staging').approval.unconfirmed.stage).toBe('held');
      expect(states((await backend.open({ saved: throughJson(runtime.save()) })).chat)).toEqual(['pending', 'pending']);

      backend.proxy.fail(401);
      const decision = await chat.decision('production', true);
      await expect(chat.snapshot.controller.respondToToolApproval(decision)).rejects.toThrow(/401/);
      expect([states(chat), backend.proxy.requests.length]).toEqual([['pending', 'pending'], sent + 1]);

      backend.proxy.restore();
      await chat.decide('production', true);
      await chat.decide('staging', true);
      await chat.finished(WORDS.afterTools);
      expect(backend.server.executions(key)).toBe(2);
    });

    test('are not offered again when the stream breaks after the tool has run', async () => {
      let cuts = false;
      async function fetch(url: string, init: RequestInit) {
        const response = await globalThis.fetch(url, init);
        if (!cuts) return response;
        const [beforeReply] = (await response.text()).split(/data: [^\n]*"TEXT_MESSAGE_START"/);
        return new Response(beforeReply, response);
      }
      const { chat } = await backend.open({ fetch });
      const { key } = await chat.send('tool');
      await chat.decision('staging', true);
      cuts = true;
      await chat.decide('staging', true);
      await chat.until('the cut', () => chat.snapshot.controller.error?.code === 'disconnected');
      cuts = false;
      expect(chat.tool('staging')).toMatchObject({ state: 'output', approval: { state: 'approved' } });
      await chat.echo();
      expect(backend.server.executions(key)).toBe(1);
    });

    test('keep a question across a reload, and its answer across another', async () => {
      const first = await backend.open();
      await first.chat.send('question');
      await first.chat.idle();
      const { chat, runtime } = await backend.open({ saved: throughJson(first.runtime.save()) });
      const [{ requestId, revision, fields }] = chat.parts('input-request');
      expect(fields).toMatchObject([{ name: 'colour', type: 'choice', required: true }]);
      await chat.snapshot.inputRequests.respond({ requestId, revision, values: { colour: 'red' } });
      await chat.idle();
      expect(textOf(chat.replies)).toMatch(/You chose.*red/);
      const last = await backend.open({ saved: throughJson(runtime.save()) });
      expect(throughJson(last.chat.snapshot.messages)).toEqual(throughJson(chat.snapshot.messages));
    });

    test("cannot be restored into another thread, or from text that wasn't parsed", async () => {
      const { runtime } = await backend.open();
      const saved = runtime.save();
      await expect(backend.open({ saved, threadId: 'other' })).rejects.toThrow(/belongs to thread/);
      await expect(backend.open({ saved: JSON.stringify(saved) })).rejects.toThrow(/parse it first/);
    });
  });
}
