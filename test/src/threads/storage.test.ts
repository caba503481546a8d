import { readFileSync } from 'node:fs';
import { runStorageConformance, runStorageScenario, storageScenarioNames } from '@ghost-ui/core/testing';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createMemoryStorage } from '../../../src/threads/storage/memory.js';
import { startServer } from '../../integration/backends/openai/server.js';
import { serve } from '../../integration/backends/support/loopback.js';
import { handleThreads } from './examples/route.js';
import { createHttpStorage } from './examples/storage.js';
import { threadsOf } from './examples/threads.js';
import { createWorld, json, textsOf } from './world.js';

let server: Awaited<ReturnType<typeof serve>>;
const rows = new Map();
beforeAll(async () => void (server = await serve((request) => handleThreads(request, rows))));
afterAll(() => server.close());
const overHttp = () => createHttpStorage(`${server.url}/api/threads`);

test.for(storageScenarioNames)('the example server conforms: %s', async (name) => {
  expect(await runStorageScenario(name, overHttp())).toEqual({ name, outcome: 'passed' });
  expect(rows.size).toBe(0);
});

test('the suite passes the memory, and fails a storage that compares and writes in two steps', async () => {
  const memory = createMemoryStorage();
  const failures = async (storage) =>
    (await runStorageConformance(storage)).flatMap(({ name, outcome }) => (outcome === 'passed' ? [] : name));
  expect(await failures(memory)).toEqual([]);
  async function save(thread, replaces) {
    if ((await memory.load(thread.id))?.revision !== replaces) return false;
    void memory.remove(thread.id);
    return memory.save(thread, undefined);
  }
  expect(await failures({ ...memory, save })).toEqual(['of saves that arrive together, exactly one is stored']);
});

test('a device follows the run of another through the server, and sends after it', async () => {
  const { openTab, release, histories } = createWorld();
  const device = (persist: string) => openTab({ threadId: 'shared', persist, storage: overHttp() });
  const phone = device('phone');
  await phone.send('hold a');
  await expect.poll(() => rows.get('shared')?.texts).toEqual(['hold a', 'Re: hold']);
  const laptop = device('laptop');
  await laptop.threads.open('shared');
  expect(laptop.chat()).toMatchObject({
    controller: { status: 'streaming' },
    capabilities: { stop: { available: false } },
  });
  const sent = laptop.send('next');
  await expect.poll(() => laptop.chat().messages.at(-1)!.status).toBe('queued');
  release('a');
  await sent;
  expect(histories.at(-1)).toEqual(['hold a', 'Re: hold a', 'next']);
});

test('what the example sends of a reply does not grow with the thread', async () => {
  const { openTab } = createWorld();
  const tab = openTab({ threadId: 'long', storage: overHttp() });
  async function say(text: string) {
    await tab.send(text);
    await expect.poll(() => rows.get('long')).toSatisfy((row) => row?.texts.at(-1) === `Re: ${text}` && !row.claim);
  }
  for (const text of ['first', 'early', 'middle']) await say(text);
  const requests = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => requests.mockRestore());
  await say('late');
  const sent = requests.mock.calls.map(([, init]) => init!.body).join();
  expect([sent.includes('late'), sent.includes('early')]).toEqual([true, false]);
  const other = openTab({ threadId: 'long', storage: overHttp() });
  await expect.poll(other.texts).toEqual(tab.texts());
});

test('a record of format version 1 opens whole, and its request can be decided', async () => {
  const record = JSON.parse(readFileSync(new URL('fixtures/record-1.json', import.meta.url), 'utf8'));
  const { openTab, stored, executions } = createWorld();
  await stored.save(json(record), undefined);
  const tab = openTab();
  await tab.threads.open(record.id);
  expect(tab.texts()).toEqual(['one', 'Second reply', 'tool a', '']);
  expect(tab.chat().messages[1]!.versions).toEqual({ index: 1, count: 2 });
  expect(tab.open().summary).toMatchObject({ title: 'Kept', pinned: true, activity: 'waiting' });
  expect([...tab.open().ratings.values()]).toEqual([{ value: 'up', comment: 'Clear' }]);
  await tab.approve('a');
  expect(executions).toEqual(['a']);
});

test('the example set chats where there is no IndexedDB, and says that nothing is saved', async () => {
  const model = await startServer();
  const threads = threadsOf('user-42', model.url);
  onTestFinished(async () => (threads.dispose(), model.close()));
  const { store } = threads.getSnapshot().open;
  await store.getSnapshot().controller.send({ text: 'echo one' });
  await expect.poll(() => textsOf(store.getSnapshot().messages)).toEqual(['echo one', 'Echo one']);
  expect(store.getSnapshot().controller.storageError?.code).toBe('storage-blocked');
});
