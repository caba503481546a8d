import { WORDS } from '@ghost-ui/core/testing';
import { handleThreads } from '@ghost-ui/core/threads';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createId } from '../../../runtime/id.js';
import { createMemoryStorage } from '../../../src/threads/storage/memory.js';
import { startServer } from '../../integration/backends/openai/server.js';
import { serve } from '../../integration/backends/support/loopback.js';
import { startProxy, type Proxy } from '../../integration/backends/support/proxy.js';
import { build, heldChunks, useBrowser } from './site.js';

const openPage = useBrowser();
let server: Awaited<ReturnType<typeof startServer>>;
let proxy: Proxy;

beforeAll(async () => {
  await build();
  server = await startServer();
  proxy = await startProxy(server.url);
}, 300_000);
afterAll(async () => {
  await proxy?.close();
  await server?.close();
});

async function open(attributes = `src="${proxy.url}"`, site = {}) {
  const opened = await openPage(
    `<ghost-openai ${attributes}><ghost-chat></ghost-chat></ghost-openai><main></main>`,
    site,
  );
  const { page, chat } = opened;
  await chat.box.waitFor();
  const element = (await page.locator('ghost-openai').elementHandle())!;
  const bodies: any[] = [];
  page.on('request', (request) => request.method() === 'POST' && bodies.push(request.postDataJSON()));
  const tag = (action: (element: any, argument: any) => unknown, argument?) => element.evaluate(action, argument);
  return {
    ...opened,
    bodies,
    tag,
    revision: () => tag((element) => element.store.getSnapshot().identity.revision),
    async echo(word: string) {
      await chat.send(`echo ${word}`);
      await chat.shows(`Echo ${word}`);
      await chat.idle();
    },
    /** Starts a reply, and returns the function that lets it finish. */
    async hold() {
      const key = createId();
      await chat.send(`hold ${key}`);
      await chat.shows(WORDS.beforeHold.trim());
      return async () => {
        server.release(key);
        await chat.shows(WORDS.afterHold);
      };
    },
  };
}

test('without a src it says so, and the text waits for one', async () => {
  const { chat, tag } = await open('');
  expect(await chat.alert()).toContain('Give <ghost-openai> a src');
  await chat.send('echo kept');
  await expect.poll(() => chat.box.inputValue()).toBe('echo kept');
  await tag((element, src) => (element.src = src), proxy.url);
  await chat.button('Send').click();
  await chat.shows('Echo kept');
});

test('a failed download says so, gives back the message that waited for it, and is tried again', async () => {
  let fail!: () => void;
  const failed = new Promise<void>((resolve) => (fail = resolve));
  const { page, chat } = await open(undefined, {
    prepare: (page) => page.route('**/chunks/openai-*', (route) => failed.then(() => route.abort())),
  });
  await chat.send('echo kept');
  await chat.button('Stop').waitFor();
  fail();
  expect(await chat.alert()).toContain('could not be loaded');
  await expect.poll(() => chat.box.inputValue()).toBe('echo kept');
  await page.unrouteAll();
  await chat.button('Reconnect').waitFor({ state: 'detached' });
  await chat.button('Send').click();
  await chat.shows('Echo kept');
});

test('a message that waits for the SDK is never sent after Stop, or into the next thread', async () => {
  const { prepare, release } = heldChunks();
  const { chat, tag, echo, bodies } = await open(`src="${proxy.url}" thread-id="a"`, { prepare });
  await chat.send('echo early');
  await chat.button('Stop').press('Enter');
  await expect.poll(() => chat.box.inputValue()).toBe('echo early');
  await chat.button('Send').click();
  await tag((element) => (element.threadId = 'b'));
  release();
  await echo('late');
  expect(bodies.map(({ messages }) => messages)).toEqual([[{ role: 'user', content: 'echo late' }]]);
  await tag((element) => (element.threadId = 'a'));
  await expect.poll(() => chat.box.inputValue()).toBe('echo early');
});

test.for([
  ['src', (element) => (element.src += '/')],
  ['thread-id', (element) => element.setAttribute('thread-id', 'other')],
  ['newThread()', (element) => element.newThread()],
] as const)('%s starts a new revision, and ends the old client', async ([, change]) => {
  const { chat, tag, hold, echo, revision } = await open();
  await hold();
  await tag((element) => void (element.before = element.store.getSnapshot()));
  await tag(change);
  await expect.poll(proxy.connections).toBe(0);
  expect(await tag((element) => element.before.controller.stop().catch(({ code }) => code))).toBe('stale');
  await echo('fresh');
  await expect.poll(() => chat.messages.count()).toBe(2);
  expect(await revision()).toBe(1);
});

test('equal options reset nothing, and their latest callbacks and headers are used', async () => {
  const { chat, tag, echo, revision } = await open();
  const assign = (name: string) =>
    tag((element, name) => {
      element.options = { body: { stop: ['END'] }, mapAuthor: () => ({ id: name, name }) };
      element.headers = { 'x-tenant': name };
      element.fetch = (input, init) => ((element.fetchedBy = name), fetch(input, init));
    }, name);
  await assign('north');
  await echo('one');
  await chat.box.fill('A draft');
  const before = await revision();
  await assign('south');
  expect(await chat.box.inputValue()).toBe('A draft');
  await echo('two');
  expect(await revision()).toBe(before);
  await expect.poll(() => chat.messages.count()).toBe(4);
  expect(proxy.requests.at(-1)!.headers['x-tenant']).toBe('south');
  expect(await tag((element) => element.fetchedBy)).toBe('south');
  expect(await tag((element) => element.store.getSnapshot().messages.at(-1).author.name)).toBe('south');
});

test('another model applies to the next request, and keeps the client and the draft', async () => {
  const { chat, tag, hold, echo, bodies, revision } = await open(`src="${proxy.url}" model="small" system="Be brief."`);
  const finish = await hold();
  await chat.box.fill('A draft');
  await tag((element) => element.setAttribute('model', 'large'));
  await finish();
  expect(await revision()).toBe(0);
  expect(await chat.box.inputValue()).toBe('A draft');
  await echo('two');
  expect(bodies.map(({ model, messages }) => [model, messages.map(({ role }) => role).join()])).toEqual([
    ['small', 'system,user'],
    ['large', 'system,user,assistant,user'],
  ]);
});

test('history may come late, belongs to one thread, and is not reloaded when the host mirrors it', async () => {
  const { chat, tag, echo, bodies, revision } = await open(`src="${proxy.url}" thread-id="a"`);
  const give = (text: string) =>
    tag((element, text) => {
      element.options = {
        messages: [{ id: 'old', actor: 'user', status: 'complete', parts: [{ type: 'text', text }] }],
      };
    }, text);
  await give('From a');
  await chat.shows('From a');
  await echo('one');
  const before = await revision();
  await tag((element) => (element.options = { messages: element.runtime.getMessages() }));
  expect(await revision()).toBe(before);

  await tag(
    (element) => new Promise((ready) => ((element.threadId = 'b'), element.addEventListener('ghost-ready', ready))),
  );
  expect(await tag((element) => element.runtime.getMessages())).toEqual([]);
  await give('From b');
  await chat.shows('From b');
  await echo('two');
  expect(bodies.at(-1).messages.map(({ content }) => content)).toEqual(['From b\n\necho two']);
});

test('A→B→A finds each thread as it was left, whatever history it began with', async () => {
  const { page, chat, tag, echo } = await open(`src="${proxy.url}" thread-id="a"`);
  const messages = [{ id: 'old', actor: 'user', parts: [{ type: 'text', text: 'From the host' }] }];
  await tag((element, messages) => (element.options = { messages }), messages);
  await chat.shows('From the host');
  await echo('in-a');
  await tag((element) => (element.threadId = 'b'));
  await page.getByText('How can I help?').waitFor();
  await echo('in-b');
  for (const [id, count] of [
    ['a', 3],
    ['b', 2],
  ] as const) {
    await tag((element, id) => (element.threadId = id), id);
    await chat.shows(`Echo in-${id}`);
    await expect.poll(() => chat.messages.count()).toBe(count);
  }
});

test('a thread that had no ID is found again by the one that its events gave', async () => {
  const { page, chat, tag, echo } = await open();
  await echo('one');
  const id = await tag((element) => element.store.getSnapshot().identity.threadId);
  await chat.box.fill('A draft');
  await tag((element) => element.newThread());
  await page.getByText('How can I help?').waitFor();
  await tag((element, id) => (element.threadId = id), id);
  await chat.shows('Echo one');
  expect(await chat.box.inputValue()).toBe('A draft');
});

test('a move keeps the stream and the draft', async () => {
  const { chat, tag, hold, revision } = await open();
  const finish = await hold();
  await chat.box.fill('A draft');
  await tag((element) => document.querySelector('main')!.append(element));
  await finish();
  expect(await chat.box.inputValue()).toBe('A draft');
  expect(await revision()).toBe(0);
});

test('a tag that is put back continues its thread, unless it was given another meanwhile', async () => {
  const { chat, tag, echo } = await open();
  await echo('one');
  await tag((element) => element.remove());
  expect(await tag((element) => element.runtime)).toBeUndefined();
  await tag((element) => document.body.prepend(element));
  await echo('two');
  await expect.poll(() => chat.messages.count()).toBe(4);

  await tag((element) => element.remove());
  await tag((element) => (element.threadId = 'other'));
  await tag((element) => document.body.prepend(element));
  await echo('three');
  await expect.poll(() => chat.messages.count()).toBe(2);
});

test.for([
  ['', []],
  ['reasoning="summary"', [WORDS.reasoning]],
] as const)('with the attribute "%s", the reasoning shown is %j', async ([attribute, expected]) => {
  const { chat, tag } = await open(`src="${proxy.url}" ${attribute}`);
  await chat.send('reasoning now');
  await chat.shows('Echo now');
  const parts: any = await tag((element) => element.runtime.getSnapshot().messages.at(-1).parts);
  expect(parts.filter(({ type }) => type === 'reasoning').map(({ text }) => text)).toEqual(expected);
});

test("the storage attribute keeps threads at its address, without the chat's headers, and another address shares none", async () => {
  const rows = { '/ann': createMemoryStorage(), '/bob': createMemoryStorage() };
  const tokens = new Set();
  const routes = await serve((request) => {
    tokens.add(request.headers.get('authorization'));
    return handleThreads(request, rows[new URL(request.url).pathname]);
  });
  const withCors = await startProxy(routes.url);
  onTestFinished(async () => void (await Promise.all([withCors.close(), routes.close()])));
  const titles = async (path) => (await rows[path].list({ limit: 9 })).threads.map(({ title }) => title);

  const { chat, tag, echo } = await open(`src="${proxy.url}" storage="${withCors.url}/ann"`);
  await tag((element) => (element.headers = { authorization: 'Bearer for-the-model' }));
  await echo('first');
  await tag((element, address) => element.setAttribute('storage', address), `${withCors.url}/bob`);
  await expect.poll(() => chat.messages.count()).toBe(0);
  await echo('second');
  await expect.poll(() => Promise.all(['/ann', '/bob'].map(titles))).toEqual([['echo first'], ['echo second']]);
  expect([...tokens]).toEqual([null]);
});
