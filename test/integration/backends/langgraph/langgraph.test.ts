import { createLangGraphRuntime } from '@ghost-ui/core/adapters/langgraph';
import { awaitsReader, findParts } from '@ghost-ui/core/chat-model';
import { WORDS } from '@ghost-ui/core/testing';
import { Client } from '@langchain/langgraph-sdk/client';
import { StreamController } from '@langchain/langgraph-sdk/stream';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { deferred } from '../../../runtime/host.js';
import { describeBackend, Probe, textOf } from '../support/conformance.js';
import { connect } from './example.js';
import { startServer } from './server.js';

const backend = describeBackend('langgraph', {
  startServer,
  open: createLangGraphRuntime,
  lacks: {
    repeatedCallIds: 'LangGraph ties a result to its call by the ID alone. Such calls are asked about as questions.',
    repeatedMessageIds: "LangGraph's own reducer replaces the earlier message on the server.",
  },
});

const texts = (chat: Probe) => chat.snapshot.messages.map((message) => textOf([message]));
const idAt = (chat: Probe, index: number) => chat.snapshot.messages.at(index)!.id;
const shows = (chat: Probe, expected: string[]) =>
  chat.idle(expected.join(' | '), () => texts(chat).join('|') === expected.join('|'));

const versionsOf = (chat: Probe) => chat.snapshot.messages.map(({ versions }) => versions);

async function select(chat: Probe, position: number, index: number) {
  await chat.idle('the versions', () => versionsOf(chat)[position]);
  await chat.snapshot.controller.selectVersion({ messageId: idAt(chat, position), index });
}

async function say(chat: Probe, text: string) {
  await chat.snapshot.controller.send({ text });
  await chat.idle();
}

async function reload({ runtime }: { runtime: any }, options = {}) {
  const { threadId } = runtime.getSnapshot().identity;
  runtime.dispose();
  const opened = await backend.open({ threadId, ...options });
  await opened.chat.until('the thread to load', () => opened.chat.prompts.length);
  return opened;
}

/** The texts in the server's newest state. */
async function stored(chat: Probe) {
  const client = new Client({ apiUrl: backend.server.url, apiKey: null });
  const { values } = await client.threads.getState<any>(chat.snapshot.identity.threadId);
  return values.messages.map(({ content }: any) => (typeof content === 'string' ? content : content[0]?.text));
}

const runStatus = async ({ runtime }: { runtime: any }, runId?: string) =>
  (await runtime.client.runs.get(runtime.getSnapshot().identity.threadId, runId)).status;

describe('subgraphs', () => {
  const delegating = { assistantId: 'delegating' };
  const tasks = (...prompts: string[]) => `task ${JSON.stringify(prompts)}`;
  const askers = (chat: Probe) =>
    findParts<any>(chat.snapshot.messages, awaitsReader).map(({ agent, path, part }) => [
      agent,
      path?.length,
      part.input?.key,
    ]);
  const transcripts = (chat: Probe) => chat.parts('tool').flatMap(({ messages }) => (messages ? textOf(messages) : []));

  test('stream inside their calls, side by side, and are there for a page that never saw the run', async () => {
    const opened = await backend.open(delegating);
    const { chat, runtime } = opened;
    await chat.snapshot.controller.send({ text: tasks('hold side', 'echo other') });
    await chat.until('both transcripts', () => transcripts(chat).length === 2 && transcripts(chat).every(Boolean));
    expect(chat.parts('tool')[0]).toMatchObject({ state: 'running', messages: [{ status: 'streaming' }] });
    backend.server.release('side');
    await chat.finished(WORDS.afterTools);
    const live = transcripts(chat);
    expect(live).toEqual(chat.parts('tool').map(({ output }) => output));

    // Without the page's notes, the sub-agents of `task` calls are found in the history.
    const threadId = runtime.getThreadId();
    const notes = Object.keys((await runtime.client.threads.get(threadId)).metadata).filter((key) =>
      /^ghost_/.test(key),
    );
    expect(notes).toHaveLength(2);
    await runtime.client.threads.update(threadId, { metadata: Object.fromEntries(notes.map((key) => [key, null])) });
    const reloaded = await reload(opened, delegating);
    await expect.poll(() => transcripts(reloaded.chat)).toEqual(live);
  });

  test('ask from any depth, also after a reload, and keep their receipts', async () => {
    const first = await backend.open(delegating);
    await say(first.chat, tasks(tasks('tool deep'), 'tool near'));
    const expected = [
      ['helper 0', 2, 'deep'],
      ['helper 1', 1, 'near'],
    ];
    expect(askers(first.chat)).toEqual(expected);
    const second = await reload(first, delegating);
    await expect.poll(() => askers(second.chat)).toEqual(expected);
    await second.chat.decide('near', false);
    const decision = await second.chat.decision('deep', true);
    await second.chat.snapshot.controller.respondToToolApproval({ ...decision, input: { target: 'edited' } });
    await second.chat.finished(WORDS.afterTools);
    expect(['deep', 'near'].map(backend.server.executions)).toEqual([1, 0]);

    const receipts = [
      { state: 'output', input: { target: 'edited' }, approval: { state: 'approved' } },
      { state: 'cancelled', approval: { state: 'denied' } },
    ];
    const calls = (chat: Probe) => chat.parts('tool').filter(({ toolName }) => toolName === 'deploy');
    expect(calls(second.chat)).toMatchObject(receipts);
    const { chat } = await reload(second, delegating);
    await expect.poll(() => calls(chat)).toMatchObject(receipts);
  });

  test.for(['refuses', 'never answers'])('ask from any depth behind a proxy that %s PATCH', async (how) => {
    const blocked = () => (how === 'refuses' ? new Response('', { status: 405 }) : new Promise(() => {}));
    const options = {
      ...delegating,
      fetch: async (url: string, init: RequestInit) => (init.method === 'PATCH' ? blocked() : fetch(url, init)),
    };
    const [deep, near] = ['deep', 'near'].map((key) => `${key}-${how[0]}`);
    const first = await backend.open(options);
    await say(first.chat, tasks(tasks(`tool ${deep}`), `tool ${near}`));
    const expected = askers(first.chat);
    expect(expected.map(([, , key]) => key)).toEqual([deep, near]);
    const { chat } = await reload(first, options);
    await expect.poll(() => askers(chat)).toEqual(expected);
    await Promise.all([chat.decide(near, false), chat.decide(deep, true)]);
    await chat.finished(WORDS.afterTools);
    expect([deep, near].map(backend.server.executions)).toEqual([1, 0]);
  });

  test('that go on with the conversation as a node show their calls in the thread', async () => {
    const first = await backend.open({ assistantId: 'withNode' });
    await say(first.chat, 'tool node');
    expect(askers(first.chat)).toEqual([[undefined, undefined, 'node']]);
    const { chat } = await reload(first, { assistantId: 'withNode' });
    await chat.decide('node', true);
    await chat.finished(WORDS.afterTools);
    expect(chat.parts('tool')).toMatchObject([{ state: 'output', approval: { state: 'approved' } }]);
  });
});

describe('forks', () => {
  test.for(['live', 'after a reload'])('an edit forks instead of appending, %s', async (when) => {
    let opened = await backend.open();
    for (const text of ['one', 'two', 'three']) await say(opened.chat, text);
    if (when !== 'live') opened = await reload(opened);
    const { chat } = opened;
    await chat.snapshot.controller.editAndResubmit({ messageId: idAt(chat, 2), text: 'second' });
    const seen = new Set<string>();
    chat.store.subscribe(() => texts(chat).forEach((text) => seen.add(text)));
    await shows(chat, ['one', 'Echo one', 'second', 'Echo second']);
    expect([...seen].filter((text) => /two|three/.test(text))).toEqual([]);
    expect(await stored(chat)).toEqual(texts(chat));

    await chat.snapshot.controller.editAndResubmit({ messageId: idAt(chat, 0), text: 'first' });
    await shows(chat, ['first', 'Echo first']);
    expect(await stored(chat)).toEqual(texts(chat));
  });

  test('finds a fork point that is more than a page of history back', async () => {
    const first = await backend.open();
    for (let turn = 0; turn < 15; turn++) await say(first.chat, `turn${turn}`);
    const { chat } = await reload(first);
    const old = idAt(chat, 1);
    const start = backend.proxy.requests.length;
    await chat.snapshot.controller.retry({ messageId: old });
    const pages = backend.proxy.requests.slice(start).filter(({ path }) => path.endsWith('/history'));
    await shows(chat, ['turn0', 'Echo turn0']);
    expect(idAt(chat, 1)).not.toBe(old);
    expect(pages.length).toBeGreaterThan(1);
  });

  test('lists the branches after a reload, and a send continues the selected one', async () => {
    const first = await backend.open();
    for (const text of ['one', 'two', 'three']) await say(first.chat, text);
    await first.chat.snapshot.controller.editAndResubmit({ messageId: idAt(first.chat, 2), text: 'second' });
    await first.chat.idle();
    await first.chat.snapshot.controller.retry();
    await first.chat.idle();

    const { chat, runtime } = await reload(first);
    await chat.until('the versions', () => versionsOf(chat)[2]);
    expect(versionsOf(chat)).toEqual([undefined, undefined, { index: 1, count: 2 }, { index: 1, count: 2 }]);
    await expect(select(chat, 2, 2)).rejects.toMatchObject({ code: 'invalid' });

    const newest = runtime.getState()!.checkpoint.checkpoint_id;
    await select(chat, 2, 0);
    const original = ['one', 'Echo one', 'two', 'Echo two', 'three', 'Echo three'];
    expect(texts(chat)).toEqual(original);
    expect(runtime.getState()!.checkpoint.checkpoint_id).not.toBe(newest);
    expect(versionsOf(chat)[2]).toEqual({ index: 0, count: 2 });

    await say(chat, 'four');
    expect(texts(chat)).toEqual([...original, 'four', 'Echo four']);
    expect(await stored(chat)).toEqual(texts(chat));
    await select(chat, 2, 1);
    expect(texts(chat)).toEqual(['one', 'Echo one', 'second', 'Echo second']);
    await select(chat, 2, 0);
    expect(texts(chat)).toEqual([...original, 'four', 'Echo four']);
  });

  test('an approval on an older branch resumes that branch', async () => {
    const { chat } = await backend.open();
    await say(chat, 'one');
    await chat.snapshot.controller.editAndResubmit({ messageId: idAt(chat, 0), text: 'first' });
    await chat.idle();
    await select(chat, 0, 0);
    const { prompt } = await chat.send('tool');
    await chat.decide('staging', true);
    await chat.finished(WORDS.afterTools);
    expect(chat.prompts).toEqual(['one', prompt]);
  });

  test('a stopped retry keeps its own text, and leaves the first reply as it was', async () => {
    const { chat } = await backend.open();
    await say(chat, 'twice');
    await chat.snapshot.controller.retry();
    await chat.until('the second reply', () => textOf(chat.replies) === 'Again');
    await chat.snapshot.controller.stop();
    await shows(chat, ['twice', 'Again']);
    expect(chat.replies[0].status).toBe('stopped');

    backend.server.release('twice');
    await chat.snapshot.controller.retry();
    await chat.idle();
    expect(chat.replies.map(({ status }) => status)).toEqual(['complete']);
    await chat.until('three versions', () => versionsOf(chat)[1]?.count === 3);
    await select(chat, 1, 1);
    expect([texts(chat), chat.replies[0].status]).toEqual([['twice', 'Again'], 'stopped']);
    await select(chat, 1, 0);
    expect(texts(chat)).toEqual(['twice', 'Echo twice']);
    expect(chat.replies[0].status).toBe('complete');
  });

  test('an edit that is refused puts the transcript back', async () => {
    let refuse = false;
    const { chat } = await backend.open({
      fetch: (url: string, init: RequestInit) =>
        refuse && init.method === 'POST' && url.endsWith('/runs')
          ? Promise.resolve(new Response('', { status: 500 }))
          : fetch(url, init),
    });
    await say(chat, 'one');
    refuse = true;
    const edit = chat.snapshot.controller.editAndResubmit({ messageId: idAt(chat, 0), text: 'first' });
    await expect(edit).rejects.toThrow(/500/);
    expect(texts(chat)).toEqual(['one', 'Echo one']);
  });

  test('a retry whose model fails leaves the thread as it was, also after a reload', async () => {
    const first = await backend.open();
    for (const text of ['once', 'two']) await say(first.chat, text);
    const whole = texts(first.chat);
    await expect(first.chat.snapshot.controller.retry({ messageId: idAt(first.chat, 1) })).rejects.toThrow(
      WORDS.modelError,
    );
    expect([texts(first.chat), first.chat.snapshot.controller.status]).toEqual([whole, 'ready']);
    const { chat } = await reload(first);
    expect([texts(chat), chat.snapshot.controller.status]).toEqual([whole, 'ready']);
    await say(chat, 'three');
    expect(await stored(chat)).toEqual([...whole, 'three', 'Echo three']);
    expect(versionsOf(chat).filter(Boolean)).toEqual([]);
  });

  test('a retry that is stopped before its first word leaves the thread as it was', async () => {
    const { chat } = await backend.open();
    await say(chat, 'slow');
    const retried = chat.snapshot.controller.retry();
    await chat.until('the run', () => chat.snapshot.identity.runId);
    await chat.snapshot.controller.stop();
    await retried;
    expect([texts(chat), chat.replies[0].status]).toEqual([['slow', 'Echo slow'], 'complete']);
  });

  test('an edit whose model fails is given back', async () => {
    const { chat } = await backend.open();
    await say(chat, 'one');
    const edit = chat.snapshot.controller.editAndResubmit({ messageId: idAt(chat, 0), text: 'error' });
    await expect(edit).rejects.toThrow(WORDS.modelError);
    expect(texts(chat)).toEqual(['one', 'Echo one']);
  });

  test('an edit whose response is lost counts as made, once', async () => {
    let loses = false;
    const { chat } = await backend.open({
      async fetch(url: string, init: RequestInit) {
        const response = await fetch(url, init);
        return loses && init.method === 'POST' && url.endsWith('/runs') ? new Response('', { status: 504 }) : response;
      },
    });
    await say(chat, 'one');
    loses = true;
    await chat.snapshot.controller.editAndResubmit({ messageId: idAt(chat, 0), text: 'first' });
    await shows(chat, ['first', 'Echo first']);
    await expect.poll(() => versionsOf(chat)[0]).toEqual({ index: 1, count: 2 });
  });

  test("shows a fork that the SDK's own StreamController made, and follows its run to the end", async () => {
    const first = await backend.open();
    await say(first.chat, 'one');
    const { client } = first.runtime;
    const threadId = first.runtime.getThreadId()!;
    const forkFrom = (await client.threads.getHistory(threadId)).at(-1)!.checkpoint.checkpoint_id!;
    const created = deferred();
    const stream = new StreamController({ client, threadId, assistantId: 'agent', onCreated: created.resolve } as any);
    onTestFinished(() => stream.dispose());
    void stream.submit({ messages: [{ type: 'human', content: 'hold theirs' }] }, { forkFrom });
    await created.promise;
    const { chat } = await reload(first);
    expect(chat.snapshot.controller.status).not.toBe('ready');
    backend.server.release('theirs');
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
    await select(chat, 0, 0);
    expect(texts(chat)).toEqual(['one', 'Echo one']);
  });

  test('a thread that never forked opens without its history', async () => {
    const first = await backend.open();
    await say(first.chat, 'one');
    const { chat } = await reload(first);
    await say(chat, 'two');
    const { threadId } = chat.snapshot.identity;
    expect(backend.proxy.requests.filter(({ path }) => path.endsWith(`${threadId}/history`))).toEqual([]);
  });

  test('a retry after the model failed does not run the tool again', async () => {
    const { chat } = await backend.open();
    await chat.snapshot.controller.send({ text: 'tool once flaky' });
    await chat.decide('staging', true);
    await chat.until('the failure', () => chat.snapshot.controller.error?.message.includes(WORDS.modelError));
    backend.server.release('flaky');
    await chat.snapshot.controller.retry({ messageId: idAt(chat, -1) });
    await chat.finished(WORDS.afterTools);
    expect(backend.server.executions('once')).toBe(1);
  });
});

describe('runs', () => {
  test('a send on a loaded thread is busy until its own reply is in', async () => {
    const first = await backend.open();
    await first.chat.send('error');
    await first.chat.idle();
    await first.chat.echo();
    const { chat } = await reload(first);
    const statuses: string[] = [];
    chat.store.subscribe(() => statuses.push(chat.snapshot.controller.status));
    await backend.server.release((await chat.hold()).key);
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
    expect(statuses.filter((status, index) => status !== statuses[index - 1])).toEqual([
      'submitted',
      'streaming',
      'ready',
    ]);
  });

  test('dispose leaves the run going, and a rejoined run can be stopped', async () => {
    const first = await backend.open();
    await first.chat.hold();
    const { runId } = first.chat.snapshot.identity;
    const opened = await reload(first);
    const { chat } = opened;
    await chat.until('the text so far', () => textOf(chat.replies) === WORDS.beforeHold);
    expect(chat.snapshot.identity.runId).toBe(runId);
    expect(await runStatus(opened, runId)).toBe('running');

    await chat.snapshot.controller.stop();
    await chat.idle();
    expect(chat.replies).toMatchObject([{ status: 'stopped', parts: [{ text: WORDS.beforeHold }] }]);
    expect(await runStatus(opened, runId)).toBe('interrupted');

    const later = await reload(opened);
    expect(later.chat.snapshot.controller.status).toBe('ready');
    await later.chat.echo();
  });

  test('a stop that does not arrive is not shown as one', async () => {
    const { chat } = await backend.open();
    const { key } = await chat.hold();
    backend.proxy.fail(500);
    await expect(chat.snapshot.controller.stop()).rejects.toThrow(/500/);
    backend.proxy.restore();
    expect(chat.replies[0].status).toBe('streaming');
    backend.server.release(key);
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
  });

  test('a stop straight after a send keeps the message, and the next run gets it', async () => {
    const { chat } = await backend.open();
    void chat.start(chat.snapshot.controller.send({ text: 'hold early' }));
    await chat.snapshot.controller.stop();
    await chat.idle();
    expect(chat.prompts).toEqual(['hold early']);
    await say(chat, 'next');
    expect(await stored(chat)).toEqual(texts(chat).filter(Boolean));
    expect(chat.prompts).toEqual(['hold early', 'next']);
  });

  test('a stopped reply keeps its text through a reload before the next message, which then stores it', async () => {
    const first = await backend.open();
    const { prompt } = await first.chat.hold();
    await first.chat.snapshot.controller.stop();
    await first.chat.idle();
    const metadata = async () => (await first.runtime.client.threads.get(first.runtime.getThreadId())).metadata;
    await expect.poll(metadata, { timeout: 10_000 }).toHaveProperty('ghost_cut_replies');
    const second = await reload(first);
    expect(second.chat.replies).toMatchObject([{ ending: 'stopped', parts: [{ text: WORDS.beforeHold }] }]);
    await say(second.chat, 'next');
    const { chat } = await reload(second);
    expect(texts(chat)).toEqual([prompt, WORDS.beforeHold, 'next', 'Echo next']);
  });

  test('a stopped reply is stored with the next message, and still reads as stopped after a reload', async () => {
    const first = await backend.open();
    const { prompt } = await first.chat.hold();
    await first.chat.snapshot.controller.stop();
    await first.chat.idle();
    await say(first.chat, 'next');
    const { chat } = await reload(first);
    expect(texts(chat)).toEqual([prompt, WORDS.beforeHold, 'next', 'Echo next']);
    expect(chat.snapshot.messages[1].ending).toBe('stopped');
  });

  test('a call that was left without a result gets one before the next message', async () => {
    const { chat } = await backend.open();
    const { key, prompt } = await chat.send('tool');
    await chat.decision('staging', true);
    await chat.snapshot.controller.editAndResubmit({ messageId: idAt(chat, 0), text: 'other' });
    await select(chat, 0, 0);
    await say(chat, 'next');
    expect(await stored(chat)).toEqual([prompt, undefined, expect.stringMatching(/No result/), 'next', 'Echo next']);
    expect([chat.tool('staging')?.state, backend.server.executions(key)]).toEqual(['input', 0]);
  });

  test("a message follows another tab's turn, and waits for its run", async () => {
    const here = await backend.open();
    await say(here.chat, 'one');
    const there = await backend.open({ threadId: here.runtime.getThreadId() });
    await say(there.chat, 'two');
    await say(here.chat, 'three');
    expect(here.chat.prompts).toEqual(['one', 'two', 'three']);
    const { key } = await there.chat.hold();
    await expect(here.chat.snapshot.controller.send({ text: 'four' })).rejects.toMatchObject({ code: 'unavailable' });
    backend.server.release(key);
    await here.chat.finished(WORDS.beforeHold + WORDS.afterHold);
  });

  test('body reaches the graph as its context, in a turn, a retry and a resumed run', async () => {
    let model = 'small';
    const { chat } = await backend.open({ assistantId: 'context', body: () => ({ model }) });
    const answer = async () => {
      const asked = await chat.until('the question', () =>
        chat.parts('input-request').find(({ state }) => state === 'pending'),
      );
      await chat.idle();
      model = `${model}er`;
      await chat.snapshot.inputRequests!.respond({ ...asked, values: { answer: 'yes' } });
      await chat.finished(model);
      return asked.prompt;
    };
    await chat.snapshot.controller.send({ text: 'which' });
    expect(await answer()).toBe('small');
    model = 'tall';
    await chat.snapshot.controller.retry();
    expect(await answer()).toBe('tall');
  });

  test('an appended message is sent with the next one, and keeps its author', async () => {
    const welcome = { id: 'welcome', text: 'Hello.', author: { name: 'Support' } };
    const first = await backend.open();
    first.runtime.append(welcome);
    await say(first.chat, 'one');
    await first.chat.snapshot.controller.editAndResubmit({ messageId: idAt(first.chat, 1), text: 'first' });
    await first.chat.idle();
    expect(await stored(first.chat)).toEqual(['Hello.', 'first', 'Echo first']);
    const { chat, runtime } = await backend.open({ threadId: first.runtime.getThreadId() });
    runtime.append(welcome);
    await shows(chat, ['Hello.', 'first', 'Echo first']);
    expect(chat.snapshot.messages[0]).toMatchObject({ author: welcome.author, external: true });
  });

  test('a stream that a gateway ends comes back by itself, with no duplicate', async () => {
    const { chat } = await backend.open();
    const { key } = await chat.hold();
    const errors: unknown[] = [];
    chat.store.subscribe(() => chat.snapshot.controller.error && errors.push(chat.snapshot.controller.error));
    backend.proxy.end();
    backend.server.release(key);
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
    expect(errors).toEqual([]);
  });

  test('a failed run still reads as failed after a reload', async () => {
    const first = await backend.open();
    await first.chat.send('error');
    await first.chat.idle();
    const { chat } = await reload(first);
    expect(chat.snapshot.controller.error?.message).toBe(WORDS.modelError);
  });

  test('a thread that cannot be loaded names the cause, and reconnects', async () => {
    const first = await backend.open();
    await say(first.chat, 'one');
    backend.proxy.fail(401);
    const { chat } = await backend.open({ threadId: first.chat.snapshot.identity.threadId });
    await chat.until('the cause', () => chat.snapshot.controller.error?.code === 'http-401');
    backend.proxy.restore();
    await chat.snapshot.controller.reconnect!();
    expect(texts(chat)).toEqual(['one', 'Echo one']);
  });

  test('an unknown assistant is named, and the draft comes back', async () => {
    const { chat } = await backend.open({ assistantId: 'nobody' });
    await expect(chat.snapshot.controller.send({ text: 'one' })).rejects.toThrow(/nobody/);
    expect(chat.prompts).toEqual([]);
  });
});

describe('interrupts', () => {
  test('a decision whose run is stopped in the queue is asked for again', async () => {
    const { chat } = await backend.open({
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, body: (init.body as string)?.replace('{"command"', '{"after_seconds":600,"command"') }),
    });
    const { key } = await chat.send('tool');
    await chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
    expect(chat.tool('staging')?.approval).toMatchObject({ state: 'pending', unconfirmed: { stage: 'sent' } });
    await chat.snapshot.controller.stop();
    await chat.decision('staging', true);
    expect(backend.server.executions(key)).toBe(0);
  });

  test('is busy from the moment that a decision is accepted', async () => {
    const { chat } = await backend.open();
    await chat.send('tool');
    await chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
    expect(chat.snapshot.controller.status).not.toBe('ready');
    await chat.finished(WORDS.afterTools);
  });

  test('a tool that fails never reads as a success, even while the run goes on', async () => {
    const { chat } = await backend.open();
    const states = new Set();
    chat.store.subscribe(() => states.add(chat.tool(WORDS.brokenTarget)?.state));
    await chat.snapshot.controller.send({ text: 'failing-tool badly later' });
    await chat.decide(WORDS.brokenTarget, true);
    await chat.until('the failure', () => chat.tool(WORDS.brokenTarget)?.state === 'error');
    backend.server.release('later');
    await chat.finished(WORDS.afterTools);
    expect(states).not.toContain('output');
  });

  test('a tool that succeeds shows its output while the run goes on', async () => {
    const { chat } = await backend.open();
    await chat.snapshot.controller.send({ text: 'tool slowly slow' });
    await chat.decide('staging', true);
    await chat.until('the output', () => chat.tool('staging')?.state === 'output');
    expect(chat.snapshot.controller.status).toBe('streaming');
    backend.server.release('slow');
    await chat.finished(WORDS.afterTools);
  });

  test('a stop after an approval cancels the resumed run', async () => {
    const opened = await backend.open();
    const { chat } = opened;
    await chat.snapshot.controller.send({ text: 'tool stopped stuck' });
    await chat.decide('staging', true);
    await chat.until('the output', () => chat.tool('staging')?.state === 'output');
    const runId = await chat.until('the run', () => chat.snapshot.identity.runId);
    await chat.snapshot.controller.stop();
    await chat.idle();
    expect(await runStatus(opened, runId)).toBe('interrupted');
    expect(chat.replies.map(({ status }) => status)).toEqual(['complete', 'stopped']);
  });

  test('refuses a message while a request is open, and an edit leaves the request behind', async () => {
    const { chat } = await backend.open();
    await chat.send('tool');
    await chat.decision('staging', true);
    const { send, editAndResubmit } = chat.snapshot.controller;
    await expect(send({ text: 'never mind' })).rejects.toMatchObject({ code: 'unavailable' });
    await editAndResubmit({ messageId: idAt(chat, 0), text: 'no' });
    await shows(chat, ['no', 'Echo no']);
    await select(chat, 0, 0);
    expect(chat.tool('staging')).toMatchObject({ state: 'input' });
    expect(chat.tool('staging')?.approval).toBeUndefined();
  });

  test.for(['agent', 'perCall'])('sends decisions in the order of the calls, to %s', async (assistantId) => {
    const { chat } = await backend.open({ assistantId });
    const { key } = await chat.send('two-tools');
    await chat.snapshot.controller.respondToToolApproval(await chat.decision('production', true));
    expect(chat.tool('production')?.approval).toMatchObject({ state: 'pending', unconfirmed: { stage: 'held' } });
    const denial = await chat.decision('staging', false);
    await chat.snapshot.controller.respondToToolApproval({ ...denial, reason: 'Not today.' });
    await chat.finished(WORDS.afterTools);
    expect(chat.parts('tool')).toMatchObject([
      { state: 'cancelled', approval: { state: 'denied', reason: 'Not today.' } },
      { state: 'output', output: 'Deployed to production.' },
    ]);
    expect(await stored(chat)).toContain('Not today.');
    expect(backend.server.executions(key)).toBe(1);
  });

  test('a decision that another tab has made is refused, and the outcome shows', async () => {
    const here = await backend.open();
    const { key } = await here.chat.send('tool');
    const late = await here.chat.decision('staging', true);
    const there = await backend.open({ threadId: here.chat.snapshot.identity.threadId });
    await there.chat.decide('staging', false);
    await there.chat.finished(WORDS.afterTools);
    await expect(here.chat.snapshot.controller.respondToToolApproval(late)).rejects.toThrow();
    expect(here.chat.tool('staging')).toMatchObject({ state: 'cancelled', approval: { state: 'denied' } });
    expect(backend.server.executions(key)).toBe(0);
  });

  test("a decision that loses the race against another tab's leaves no receipt", async () => {
    let beforeResume = async () => {};
    const here = await backend.open({
      async fetch(url: string, init: RequestInit) {
        if (String(init.body).includes('"resume"')) await beforeResume();
        return fetch(url, init);
      },
    });
    const { key } = await here.chat.send('tool');
    const late = await here.chat.decision('staging', false);
    const there = await backend.open({ threadId: here.runtime.getThreadId() });
    beforeResume = async () => {
      await there.chat.decide('staging', true);
      await there.chat.finished(WORDS.afterTools);
    };
    await here.chat.snapshot.controller.respondToToolApproval(late);
    await here.chat.finished(WORDS.afterTools);
    expect([here.chat.tool('staging')?.state, backend.server.executions(key)]).toEqual(['output', 1]);
    expect((await reload(here)).chat.tool('staging')).toMatchObject({
      state: 'output',
      approval: { state: 'approved' },
    });
  });

  test("an answer to a question that another tab has answered does not answer the node's next one", async () => {
    const options = { assistantId: 'interview', messagesKey: 'log' };
    const asked = (chat: Probe, prompt: string) =>
      chat.until(prompt, () => chat.parts('input-request').find((part) => part.prompt === prompt));
    const here = await backend.open(options);
    await here.chat.snapshot.controller.send({ text: 'hello' });
    const late = await asked(here.chat, 'Name?');
    const there = await backend.open({ ...options, threadId: here.runtime.getThreadId() });
    await there.chat.snapshot.inputRequests!.respond({
      ...(await asked(there.chat, 'Name?')),
      values: { answer: 'A' },
    });
    await asked(there.chat, 'City?');
    const answer = here.chat.snapshot.inputRequests!.respond({ ...late, values: { answer: 'B' } });
    await expect(answer).rejects.toMatchObject({ code: 'stale' });
    expect(here.chat.parts('input-request')).toMatchObject([
      { prompt: 'Name?', values: { answer: 'A' } },
      { prompt: 'City?', state: 'pending' },
    ]);
  });

  test('resumes a run that another client started', async () => {
    const client = new Client({ apiUrl: backend.proxy.url, apiKey: null });
    const { thread_id: threadId } = await client.threads.create();
    await client.runs.wait(threadId, 'agent', { input: { messages: [{ type: 'human', content: 'tool api' }] } });
    const { chat, runtime } = await backend.open({ client, threadId, url: undefined });
    expect(runtime.client).toBe(client);
    await chat.decide('staging', true);
    await chat.finished(WORDS.afterTools);
  });

  test('a node can ask twice, before the graph has said anything', async () => {
    const { chat } = await backend.open({
      assistantId: 'interview',
      messagesKey: 'log',
      mapInterrupt: ({ value }: any) =>
        value === 'City?' ? { prompt: value, fields: [{ name: 'answer', type: 'text' }] } : undefined,
    });
    await chat.snapshot.controller.send({ text: 'hello' });
    for (const [prompt, answer] of [
      ['Name?', 'Ghost'],
      ['City?', 'Oslo'],
    ]) {
      const asked = await chat.until(prompt, () => chat.parts('input-request').find((part) => part.prompt === prompt));
      await chat.snapshot.inputRequests!.respond({ ...asked, values: { answer } });
    }
    await chat.finished('Ghost from Oslo');
  });

  test('an answered question is still there after a reload', async () => {
    const options = { assistantId: 'interview', messagesKey: 'log' };
    const first = await backend.open(options);
    await first.chat.snapshot.controller.send({ text: 'hello' });
    const asked = await first.chat.until('the question', () => first.chat.parts('input-request')[0]);
    await first.chat.snapshot.inputRequests!.respond({ ...asked, values: { answer: 'Ghost' } });
    await first.chat.idle('the next question', () => first.chat.parts('input-request')[1]);
    expect((await reload(first, options)).chat.parts('input-request')).toMatchObject([
      { prompt: 'Name?', state: 'answered', values: { answer: 'Ghost' } },
      { prompt: 'City?', state: 'pending' },
    ]);
  });
});

test('a message of an unknown kind is kept beside the rest', async () => {
  const first = await backend.open();
  await say(first.chat, 'one');
  const { chat } = await reload(first, {
    fetch: async (url: string, init: RequestInit) =>
      new Response((await (await fetch(url, init)).text()).replace('"type":"ai"', '"type":"novel"')),
  });
  expect(chat.snapshot.messages.map(({ parts }) => parts[0].type)).toEqual(['text', 'unknown']);
});

test('sends no key from the environment', async () => {
  vi.stubEnv('LANGSMITH_API_KEY', 'made-up');
  onTestFinished(() => void vi.unstubAllEnvs());
  await (await backend.open()).chat.echo();
  expect(backend.proxy.requests.filter(({ headers }) => headers['x-api-key'])).toEqual([]);
});

test.for(['agent', 'perCall'])(
  '%s runs a tool with edited arguments, which show after a reload too',
  async (assistantId) => {
    const first = await backend.open({ assistantId });
    const { key } = await first.chat.send('tool');
    const decision = await first.chat.decision('staging', true);
    const { editable, description } = first.chat.tool('staging')!.approval!;
    expect([editable, description]).toEqual([['key', 'target'], undefined]);
    await first.chat.snapshot.controller.respondToToolApproval({ ...decision, input: { target: 'moon' } });
    await first.chat.idle('the result', () => first.chat.tool('moon')?.state === 'output');
    expect(backend.server.executions(key)).toBe(1);
    const { chat } = await reload(first, { assistantId });
    expect(chat.parts('tool')).toMatchObject([{ input: { key, target: 'moon' }, approval: { state: 'approved' } }]);
  },
);

test('asks again after an edit that does not fit the tool', async () => {
  const { chat } = await backend.open({ assistantId: 'perCall' });
  const { key } = await chat.send('tool');
  const approveWith = async (target: unknown) =>
    chat.snapshot.controller.respondToToolApproval({ ...(await chat.decision('staging', true)), input: { target } });
  await approveWith(5);
  await chat.idle('the failure', () => chat.snapshot.controller.error);
  expect(backend.server.executions(key)).toBe(0);
  await approveWith('moon');
  await chat.idle('the result', () => chat.tool('moon')?.state === 'output');
});

test('sends files, shows them after a reload, and keeps them through an edit', async () => {
  const first = await backend.open({ inlineFiles: true });
  const file = {
    id: 'a',
    name: 'dot.png',
    mediaType: 'image/png',
    status: 'ready',
    file: new File(['dot'], 'dot.png'),
  };
  await first.chat.snapshot.controller.send({ text: 'look', attachments: [file as any] });
  await first.chat.finished('Echo look');
  const { chat } = await reload(first);
  expect(chat.parts('file')).toMatchObject([{ name: 'dot.png', url: `data:image/png;base64,${btoa('dot')}` }]);
  await chat.snapshot.controller.editAndResubmit({ messageId: chat.snapshot.messages[0].id, text: 'again' });
  await chat.finished('Echo again');
  expect([chat.prompts, chat.parts('file')]).toMatchObject([['again'], [{ name: 'dot.png' }]]);
});

test('the example comes back to its thread', async () => {
  const saved = new URLSearchParams();
  const runtime = connect(backend.proxy.url, saved);
  const { threadId } = runtime.getSnapshot().identity;
  await say(new Probe(runtime), 'one');
  runtime.dispose();
  expect(saved.get('thread')).toBe(threadId);
  const again = connect(backend.proxy.url, saved);
  onTestFinished(again.dispose);
  await shows(new Probe(again), ['one', 'Echo one']);
});
