import { readFileSync } from 'node:fs';
import { runStorageConformance, runStorageScenario, storageScenarioNames } from '@ghost-ui/core/testing';
import { changesOf, createHttpStorage, handleThreads } from '@ghost-ui/core/threads';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { nextRecord } from '../../../src/threads/storage/format.js';
import { createMemoryStorage } from '../../../src/threads/storage/memory.js';
import { startServer } from '../../integration/backends/openai/server.js';
import { serve } from '../../integration/backends/support/loopback.js';
import { threadsOf } from './examples/threads.js';
import { createWorld, json, textsOf } from './world.js';

let server: Awaited<ReturnType<typeof serve>>;
const rows = createMemoryStorage();
beforeAll(async () => void (server = await serve((request) => handleThreads(request, rows))));
afterAll(() => server.close());
const address = () => `${server.url}/api/threads`;

test.for(storageScenarioNames)('a storage conforms through the route: %s', async (name) => {
  expect(await runStorageScenario(name, createHttpStorage(address()))).toEqual({ name, outcome: 'passed' });
  expect(await rows.list({ limit: 1 })).toEqual({ threads: [] });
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
  const device = (persist: string) => openTab({ threadId: 'shared', persist, storage: address() });
  const phone = device('phone');
  await phone.send('hold a');
  await expect.poll(async () => (await rows.load('shared'))?.texts).toEqual(['hold a', 'Re: hold']);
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

test('a page that goes in mid-reply frees the thread for other devices, and claims it again if it comes back', async () => {
  const window = new EventTarget();
  vi.stubGlobal('window', window);
  onTestFinished(() => void vi.unstubAllGlobals());
  let isGone = false;
  // A browser cancels each request of a page that has gone, unless it is to be kept alive.
  const fetch = (url, init) =>
    isGone && !init.keepalive ? Promise.reject(new TypeError()) : handleThreads(new Request(url, init), rows);
  const { openTab, release } = createWorld();
  const tab = openTab({ threadId: 'left', storage: createHttpStorage(address(), { fetch }) });
  await tab.send('hold a');
  await expect.poll(() => rows.load('left')).toMatchObject({ texts: ['hold a', 'Re: hold'], claim: {} });

  isGone = true;
  window.dispatchEvent(new Event('pagehide'));
  await expect.poll(async () => (await rows.load('left'))!.claim).toBeUndefined();
  expect(await rows.load('left')).toMatchObject({ texts: ['hold a', 'Re: hold'], run: { accepted: true } });

  isGone = false;
  window.dispatchEvent(new Event('pageshow'));
  await expect.poll(async () => (await rows.load('left'))!.claim).toBeDefined();
  release('a');
  await expect.poll(async () => (await rows.load('left'))!.texts).toEqual(['hold a', 'Re: hold a']);
});

test('a page that goes before it hears that its last save was stored frees the thread too', async () => {
  const window = new EventTarget();
  vi.stubGlobal('window', window);
  onTestFinished(() => void vi.unstubAllGlobals());
  async function fetch(url, init) {
    const response = await handleThreads(new Request(url, init), rows);
    return init.body?.includes('Re: hold') ? new Promise<never>(() => {}) : response;
  }
  const tab = createWorld().openTab({ threadId: 'unheard', storage: createHttpStorage(address(), { fetch }) });
  void tab.send('hold a').catch(() => {});
  await expect.poll(() => rows.load('unheard')).toMatchObject({ texts: ['hold a', 'Re: hold'], claim: {} });
  window.dispatchEvent(new Event('pagehide'));
  await expect.poll(async () => (await rows.load('unheard'))!.claim).toBeUndefined();
});

test('what a page sends of a reply does not grow with the thread', async () => {
  const { openTab } = createWorld();
  const tab = openTab({ threadId: 'long', storage: address() });
  async function say(text: string) {
    await tab.send(text);
    await expect.poll(() => rows.load('long')).toSatisfy((row) => row?.texts.at(-1) === `Re: ${text}` && !row.claim);
  }
  for (const text of ['first', 'early', 'middle']) await say(text);
  const requests = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => requests.mockRestore());
  await say('late');
  const sent = requests.mock.calls.map(([, init]) => init!.body).join();
  expect([sent.includes('late'), sent.includes('early')]).toEqual([true, false]);
  const other = openTab({ threadId: 'long', storage: address() });
  await expect.poll(other.texts).toEqual(tab.texts());
});

test('each request has the headers, and keeps the query of the address', async () => {
  const requests = [];
  const fetch = (url, init) =>
    handleThreads(requests[requests.push(new Request(url, init)) - 1], createMemoryStorage());
  const headers = async () => ({ authorization: `Bearer ${requests.length}` });
  const storage = createHttpStorage(`${address()}?team=a`, { headers, fetch });
  await storage.list({ limit: 5, query: 'a&b' });
  await storage.remove('..');
  expect(
    requests.map(({ method, url, headers }) => [method, new URL(url).search, headers.get('authorization')]),
  ).toEqual([
    ['GET', '?team=a&limit=5&query=a%26b', 'Bearer 0'],
    ['DELETE', '?team=a&id=..', 'Bearer 1'],
  ]);
});

test.for([
  ['a 404', () => new Response('Not Found', { status: 404 }), 'http-404'],
  ['a page', () => new Response('<p>Sign in', { headers: { 'content-type': 'text/html' } }), 'not-an-api'],
  ['other JSON', () => Response.json({ ok: true }), 'storage-failed'],
  ['no content', () => new Response(null, { status: 204 }), 'storage-failed'],
])('%s from a wrong route is a failure, and never a thread that is gone', async ([, respond, code]) => {
  const storage = createHttpStorage(address(), { fetch: async () => respond() });
  await expect(storage.load('a')).rejects.toMatchObject({ code });
  await expect(storage.remove('a')).rejects.toMatchObject({ code });
});

test('the route spares a known record, and refuses bad requests without storing them', async () => {
  const thread = nextRecord('a', undefined, { title: 'Kept' });
  const storage = createMemoryStorage();
  await storage.save(thread, undefined);
  const ask = (method, query, body?) => handleThreads(new Request(address() + query, { method, body }), storage);
  const put = (changes) => ask('PUT', '?id=a', JSON.stringify({ changes, replaces: thread.revision }));
  const changes = changesOf(nextRecord('a', thread, { title: 'Changed' }));

  expect(await (await ask('GET', `?id=a&known=${thread.revision}`)).json()).toEqual({ thread: 'unchanged' });
  const refusals = await Promise.all([
    ask('POST', '?id=a'),
    ask('GET', '?limit=-1'),
    ask('DELETE', ''),
    ask('PUT', '?id=a', '{'),
    put({}),
    put({ ...changes, kept: { ...changes.kept, texts: 3 } }),
    put({ ...changes, thread: { ...changes.thread, id: 'b' } }),
  ]);
  expect(refusals.map(({ status }) => status)).toEqual([405, 400, 400, 400, 400, 400, 400]);
  expect([await storage.load('a'), await storage.load('b')]).toEqual([thread, undefined]);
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
