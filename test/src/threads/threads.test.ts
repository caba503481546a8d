import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { createThreads } from '@ghost-ui/core/threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorld, textsOf } from './world.js';

const full = Object.assign(new Error('No room.'), { code: 'storage-full' });

test('a thread joins the list with its first message, and opens again in another set', async () => {
  const { openTab } = createWorld();
  const tab = openTab();
  await expect.poll(() => tab.threads.getSnapshot().list.loading).toBe(false);
  const { id } = tab.open();
  tab.threads.newThread();
  expect([tab.open().id, tab.rows()]).toEqual([id, []]);
  await tab.say('first  \n thread');
  tab.threads.newThread();
  await tab.say('second');
  expect(tab.rows()).toEqual(['second', 'first thread']);

  const later = openTab();
  await later.threads.open(id);
  expect(later.texts()).toEqual(['first  \n thread', 'Re: first']);
  await expect.poll(later.rows).toEqual(['second', 'first thread']);
});

test('a picked thread replaces the old one at once, and a message waits for its history', async () => {
  const { openTab, histories } = createWorld();
  const tab = openTab();
  await tab.say('one');
  const { id } = tab.open();
  const later = openTab();
  await later.say('other');
  let arrive;
  const slow = new Promise((resolve) => (arrive = resolve));
  later.link.before = () => slow;
  void later.threads.open(id);
  expect([later.open().loading, later.chat().identity.threadId, later.texts()]).toEqual([true, id, []]);
  const sent = later.send('two');
  arrive();
  await sent;
  expect(histories.at(-1)).toEqual(['one', 'Re: one', 'two']);
});

test('a reply goes on in the background, and its row says so', async () => {
  const { openTab, release, stored } = createWorld();
  const tab = openTab();
  await tab.send('hold a');
  const { id } = tab.open();
  tab.threads.newThread();
  expect(tab.rows('activity')).toEqual(['running']);
  await tab.say('tool b');
  release('a');
  await expect.poll(() => tab.rows('activity')).toEqual(['unread', 'waiting']);
  await expect.poll(async () => (await stored.load(id))!.activity).toBe('unread');
  await tab.threads.open(id);
  expect(tab.texts()).toEqual(['hold a', 'Re: hold a']);
  await expect.poll(async () => (await stored.load(id))!.activity).toBeUndefined();
  expect(tab.rows('activity')).toEqual([undefined, 'waiting']);
});

test('the list pages, searches titles and text, and keeps names, pins and ratings', async () => {
  const { openTab, stored } = createWorld();
  const tab = openTab();
  await tab.say('Crème');
  await tab.say('brûlée recipe');
  const { id } = tab.open();
  const record = (await stored.load(id))!;
  for (let n = 0; n < 60; n++)
    await stored.save(
      { ...record, id: `t${n}`, title: `Thread ${n}`, texts: [], updatedAt: record.updatedAt + n + 1 },
      undefined,
    );

  const later = openTab();
  await expect.poll(() => later.rows().length).toBe(50);
  await later.threads.search('RECIPE creme');
  expect([later.rows(), later.rows('excerpt')]).toEqual([['Crème'], ['brûlée recipe']]);
  await later.threads.search('');
  await later.threads.loadMore();
  expect([later.rows().length, later.threads.getSnapshot().list.hasMore]).toEqual([61, false]);

  await later.threads.rename(id, ' Dessert ');
  await later.threads.pin(id, true);
  const replyId = (await later.threads.readMessages(id)).at(-1)!.id;
  await later.threads.rate(id, replyId, { value: 'down', comment: 'Too sweet' });
  expect(later.rows()[0]).toBe('Dessert');
  await expect.poll(() => tab.open().ratings.get(replyId)).toEqual({ value: 'down', comment: 'Too sweet' });
  await tab.say('more');
  expect(await stored.load(id)).toMatchObject({
    title: 'Dessert',
    pinned: true,
    ratings: [[replyId, { value: 'down' }]],
  });
  await expect(later.threads.rename(id, ' ')).rejects.toMatchObject({ code: 'invalid' });
  await expect(later.threads.pin('nobody', true)).rejects.toMatchObject({ code: 'thread-missing' });
});

test('the host titles a thread once, unless the reader has named it', async () => {
  const titleFor = vi.fn((messages) => `About ${textsOf(messages)[0]}`);
  const { openTab, release } = createWorld();
  const tab = openTab({ titleFor });
  await tab.say('cats');
  await expect.poll(tab.rows).toEqual(['About cats']);
  await tab.say('dogs');
  tab.threads.newThread();
  await tab.send('hold a');
  await tab.threads.rename(tab.open().id, 'Mine');
  release('a');
  await tab.idle();
  await tab.say('more');
  expect([tab.rows(), titleFor.mock.calls.length]).toEqual([['Mine', 'About cats'], 1]);
});

test('a tab that watches shows the run as it goes, and can stop it', async () => {
  const { openTab } = createWorld();
  const [owner, watcher] = [openTab({ threadId: 't' }), openTab({ threadId: 't' })];
  const errors = new Set();
  watcher.open().store.subscribe(() => errors.add(watcher.chat().controller.error));
  await owner.send('hold a');
  await expect.poll(watcher.texts).toEqual(['hold a', 'Re: hold']);
  expect([watcher.chat().controller.status, watcher.chat().messages[1]!.status]).toEqual(['streaming', 'streaming']);
  await expect.poll(() => watcher.chat().capabilities.stop).toMatchObject({ available: true });
  await watcher.chat().controller.stop();
  await expect.poll(() => watcher.chat().messages[1]!.ending).toBe('stopped');
  expect([...errors]).toEqual([undefined]);
});

test('two tabs that send at once take turns, and the second is sent with the first', async () => {
  const { openTab, histories } = createWorld();
  const tabs = [openTab({ threadId: 't' }), openTab({ threadId: 't' })];
  await Promise.all([tabs[0]!.send('one'), tabs[1]!.send('two')]);
  for (const tab of tabs) await expect.poll(tab.texts).toEqual(['one', 'Re: one', 'two', 'Re: two']);
  expect(histories.at(-1)).toEqual(['one', 'Re: one', 'two']);
});

test('a tab that has heard no news catches up before it sends, and cannot decide again', async () => {
  const { openTab, executions, histories, settled } = createWorld();
  const tab = openTab({ threadId: 't' });
  await tab.say('tool a');
  const [stale, staler] = [openTab({ threadId: 't', persist: 'far' }), openTab({ threadId: 't', persist: 'farther' })];
  await Promise.all([stale.threads.open('t'), staler.threads.open('t')]);
  await tab.approve('a');
  await tab.idle();
  await settled('t');
  await expect(stale.approve('a')).rejects.toMatchObject({ code: 'stale' });
  await staler.say('next');
  expect([executions, histories.at(-1)]).toEqual([['a'], ['tool a', 'Done', 'next']]);
});

test('a decision is stored before it is sent, and is not sent if it cannot be', async () => {
  const { openTab, executions, stored, runtimeOptions } = createWorld();
  let atSending;
  const run = (context) => ((atSending = stored.load('t')), runtimeOptions.run(context));
  const tab = openTab({ threadId: 't', runtime: (thread) => createLocalRuntime({ ...thread, run }) });
  await tab.say('tool a');
  tab.link.failure = full;
  await expect(tab.approve('a')).rejects.toMatchObject({ code: 'storage-full' });
  expect(executions).toEqual([]);
  tab.link.failure = undefined;
  await tab.approve('a');
  expect((await atSending).run.sent).toMatchObject([{ decision: { approvalId: 'a', approved: true } }]);
});

test('a run whose tab closes is cut off, and its browser tool is not run by another', async () => {
  const { openTab, executions, release } = createWorld();
  const [owner, watcher] = [openTab({ threadId: 't' }), openTab({ threadId: 't' })];
  await owner.send('browser a');
  release('a');
  await expect.poll(() => watcher.texts().at(-1)).toBe('Re: browserDone');
  await watcher.idle();
  await owner.idle();
  await owner.send('browser b');
  await expect.poll(() => watcher.texts().length).toBe(4);
  owner.threads.dispose();
  await expect.poll(() => watcher.chat().messages.at(-1)!.ending).toBe('disconnected');
  release('b');
  await watcher.say('next');
  expect(executions).toEqual(['a']);
});

test('a chat goes on while its storage fails, and its turns join those of another tab afterwards', async () => {
  const { openTab } = createWorld();
  const [tab, other] = [openTab({ threadId: 't' }), openTab({ threadId: 't' })];
  await tab.say('one');
  tab.link.failure = full;
  await tab.send('unstored');
  await expect
    .poll(() => tab.chat().controller)
    .toMatchObject({ status: 'ready', storageError: { code: 'storage-full' } });
  expect(tab.open().saveError).toMatchObject({ code: 'storage-full' });
  await other.say('two');
  tab.link.failure = undefined;
  for (const { texts } of [tab, other])
    await expect.poll(texts).toEqual(['one', 'Re: one', 'two', 'Re: two', 'unstored', 'Re: unstored']);
  await expect.poll(() => tab.chat().controller.storageError).toBeUndefined();
});

test('a failed send, and a save whose answer was lost, are there once afterwards', async () => {
  const { openTab } = createWorld();
  const tab = openTab({ threadId: 't' });
  await tab.say('one');
  tab.link.losesAnswers = true;
  await tab.send('fail');
  await expect.poll(() => tab.open().saveError?.code).toBe('storage-failed');
  tab.link.losesAnswers = false;
  const later = openTab({ threadId: 't' });
  await expect.poll(later.texts).toEqual(['one', 'Re: one', 'fail']);
  await expect.poll(() => later.chat().controller.error?.message).toBe('The model is away.');
});

test('a deleted thread stays deleted, also in a tab that has not heard of it', async () => {
  const { openTab, stored, release } = createWorld();
  const [tab, running] = [openTab({ threadId: 't' }), openTab({ threadId: 't' })];
  await tab.say('one');
  const stale = openTab({ threadId: 't', persist: 'far' });
  await stale.threads.open('t');
  await running.send('hold a');
  await tab.threads.remove('t');
  release('a');
  await expect(stale.send('two')).rejects.toMatchObject({ code: 'stale' });
  for (const { texts, rows } of [tab, running, stale]) await expect.poll(() => [texts(), rows()]).toEqual([[], []]);
  await expect(tab.threads.open('t')).rejects.toMatchObject({ code: 'thread-missing' });
  expect(await stored.load('t')).toBeUndefined();
});

test.for([
  ['thread-damaged', { saved: { threadId: 't', messages: 'none' } }],
  [
    'thread-damaged',
    { saved: { version: 1, threadId: 't', messages: [], facts: [['m', { edits: { shown: 7, others: [] } }]] } },
  ],
  ['thread-too-new', { version: 2 }],
] as const)('a record that is %s says so, is left as it is, and costs no other thread', async ([code, damage]) => {
  const { openTab, stored } = createWorld();
  const first = openTab({ threadId: 't' });
  await first.say('one');
  first.threads.dispose();
  const record = (await stored.load('t'))!;
  const damaged = { ...record, ...damage } as any;
  await stored.save(damaged, record.revision);

  const tab = openTab();
  await expect(tab.threads.open('t')).rejects.toMatchObject({ code });
  expect(tab.chat().controller).toMatchObject({ status: 'error', error: { code } });
  await expect(tab.send('two')).rejects.toMatchObject({ code });
  tab.threads.newThread();
  await tab.say('other');
  expect(tab.rows()).toEqual(['other', 'one']);
  expect(await stored.load('t')).toBe(damaged);
});

test('a failed load and a failed list say so, and can be tried again', async () => {
  const { openTab } = createWorld();
  await openTab({ threadId: 't' }).say('one');
  const tab = openTab();
  tab.link.failure = new Error('HTTP 503');
  await expect(tab.threads.open('t')).rejects.toMatchObject({ code: 'storage-failed' });
  await expect.poll(() => tab.threads.getSnapshot().list.error?.code).toBe('storage-failed');
  tab.link.failure = undefined;
  await tab.threads.loadMore();
  await tab.chat().controller.reconnect?.();
  expect([tab.texts(), tab.rows(), tab.open().error]).toEqual([['one', 'Re: one'], ['one'], undefined]);
});

test('a runtime stores its own thread, takes a message before it has loaded, and adds a welcome once', async () => {
  const { createLink, runtimeOptions, settled, histories } = createWorld();
  for (const text of ['one', 'two']) {
    const runtime = createLocalRuntime({ ...runtimeOptions, threadId: 't', storage: createLink().storage });
    runtime.append({ id: 'welcome', text: 'Hello' });
    await runtime.getSnapshot().controller.send({ text });
    await expect.poll(() => runtime.getSnapshot().controller.status).toBe('ready');
    await settled('t');
    runtime.dispose();
  }
  expect(histories.at(-1)).toEqual(['Hello', 'one', 'Re: one', 'two']);
});

test('without persist or storage the threads are in memory, and a token does not change the set', async () => {
  async function* run() {
    for (let n = 0; n < 200; n++) yield 'word ';
  }
  const threads = createThreads({ runtime: (thread) => createLocalRuntime({ ...thread, run }) });
  onTestFinished(threads.dispose);
  const listener = vi.fn();
  threads.subscribe(listener);
  const { id, store } = threads.getSnapshot().open;
  await store.getSnapshot().controller.send({ text: 'one' });
  threads.newThread();
  // The runtime of a thread that is idle and out of sight is closed.
  await expect
    .poll(() => store.getSnapshot().controller.takeBack!({} as any).catch(({ message }) => message))
    .toContain('thread has changed');
  await threads.open(id);
  expect(textsOf(threads.getSnapshot().open.store.getSnapshot().messages)).toEqual(['one', 'word '.repeat(200)]);
  expect(listener.mock.calls.length).toBeLessThan(20);
});
