// A `storage` on a server that answers late, or not at all.

import { expect, test } from 'vitest';
import { createWorld, json } from './world.js';

const down = new Error('HTTP 503');
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

function createGate() {
  let open!: () => void;
  return { passed: new Promise<void>((resolve) => (open = resolve)), open };
}

test('a thread that is left while its last save hangs keeps the reply when that save fails', async () => {
  const { openTab, stored, release } = createWorld();
  const tab = openTab({ threadId: 't' });
  await tab.send('hold a');
  await expect.poll(async () => (await stored.load('t'))?.texts[0]).toBe('hold a');
  // Each request fails only after an unused runtime would have been closed.
  let failures = 0;
  tab.link.before = (name) =>
    name === 'list' || failures > 1 || pause(150).then(() => Promise.reject((failures++, down)));
  release('a');
  await tab.idle();
  tab.threads.newThread();
  await expect.poll(async () => (await stored.load('t'))?.texts, { timeout: 10_000 }).toEqual(['hold a', 'Re: hold a']);
}, 15_000);

test('a request whose save may have been stored is not decided without the storage', async () => {
  const { openTab, stored, executions } = createWorld();
  let isCut = false;
  async function save(thread, replaces) {
    if (isCut) throw down;
    const isStored = await stored.save(json(thread), replaces);
    if ((isCut = thread.activity === 'waiting')) throw down;
    return isStored;
  }
  const load = (id) => (isCut ? Promise.reject(down) : stored.load(id));
  const tab = openTab({ threadId: 't', storage: { ...stored, save, load } });
  await tab.send('tool a');
  await expect.poll(() => tab.open().saveError).toBeDefined();
  await expect(tab.approve('a')).rejects.toMatchObject({ code: 'storage-failed' });
  expect(executions).toEqual([]);
});

test('a save that timed out and is stored later does not cut the reply short', async () => {
  const { openTab, stored, release } = createWorld();
  let late, hasArrived;
  async function save(thread, replaces) {
    if (late) hasArrived ??= await stored.save(late, replaces);
    else if (thread.texts[1] === 'Re: hold') throw ((late = json(thread)), down);
    return stored.save(json(thread), replaces);
  }
  const tab = openTab({ threadId: 't', storage: { ...stored, save } });
  await tab.send('hold a');
  await expect.poll(() => late, { timeout: 5000 }).toBeDefined();
  release('a');
  await expect.poll(async () => (await stored.load('t'))?.texts).toEqual(['hold a', 'Re: hold a']);
  expect([hasArrived, tab.texts()]).toEqual([true, ['hold a', 'Re: hold a']]);
});

test('a deleted thread is not brought back by a tab that never learned of its first save', async () => {
  const { openTab, stored } = createWorld();
  const [author, other] = [openTab(), openTab()];
  const { id } = author.open();
  author.link.before = async () => {
    if (await stored.load(id)) throw down;
  };
  author.link.losesAnswers = true;
  await author.send('one');
  await author.idle();
  const gate = createGate();
  author.link.before = () => gate.passed;
  author.link.losesAnswers = false;
  await other.threads.remove(id);
  // The list is read again once the news has arrived.
  author.link.before = (name) => (name === 'list' ? gate.open() : gate.passed);
  await expect.poll(author.texts, { timeout: 4000 }).toEqual([]);
  expect(await stored.load(id)).toBeUndefined();
});

test('a deletion closes a thread that was opened meanwhile, and holds if only its answer is lost', async () => {
  const { openTab, stored } = createWorld();
  await openTab({ threadId: 't' }).say('one');
  const gate = createGate();
  const remove = (id) => gate.passed.then(() => stored.remove(id)).then(() => Promise.reject(down));
  const tab = openTab({ persist: 'far', storage: { ...stored, remove } });
  const removal = tab.threads.remove('t');
  await tab.threads.open('t');
  gate.open();
  await removal;
  expect([tab.texts(), tab.rows()]).toEqual([[], []]);
});

test('a deletion fails if the storage is away and may have the thread', async () => {
  const tab = createWorld().openTab();
  tab.link.losesAnswers = true;
  tab.link.before = (name) => name === 'list' || name === 'save' || Promise.reject(down);
  await tab.send('one');
  await expect(tab.threads.remove(tab.open().id)).rejects.toMatchObject({ code: 'storage-failed' });
  expect(tab.rows()).toEqual(['one']);
});

test('Stop takes back a message that waits for the storage', async () => {
  const tab = createWorld().openTab();
  await tab.say('one');
  tab.link.before = () => createGate().passed;
  const sent = tab.send('two').catch(({ code }) => code);
  await expect.poll(() => tab.chat().messages.at(-1)!.status).toBe('queued');
  await tab.chat().controller.stop();
  expect(await Promise.race([sent, pause(0)])).toBe('stopped');
  expect(tab.texts()).toEqual(['one', 'Re: one']);
});
