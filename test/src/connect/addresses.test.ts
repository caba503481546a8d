// The addresses that a chat is given beside its `src`: storage, feed, upload and a trigger's search.

import { handleThreads } from '@ghost-ui/core/threads';
import type { Page } from 'playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createMemoryStorage } from '../../../src/threads/storage/memory.js';
import { startServer } from '../../integration/backends/openai/server.js';
import { startProxy, type Proxy } from '../../integration/backends/support/proxy.js';
import { build, useBrowser } from './site.js';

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

/** Answers each address under `/side/`, on any origin. */
const sideRoutes = (answer: (request: Request) => Promise<Response> | Response) => (page: Page) =>
  page.route('**/side/*', async (route) => {
    const sent = route.request();
    const init = { method: sent.method(), headers: sent.headers(), body: sent.postData() };
    const response = await answer(new Request(sent.url(), init));
    await route.fulfill({ status: response.status, contentType: 'application/json', body: await response.text() });
  });

const signIn = (page: Page, user: string, src = proxy.url) =>
  page.locator('ghost-openai').evaluate(
    (tag, [user, src]) => {
      const headers = async () => ({ authorization: user, 'content-type': 'application/json' });
      Object.assign(tag, { src, headers, persist: user });
    },
    [user, src],
  );

test.for([
  ['the origin of src get', () => new URL(proxy.url).origin, 'ann'],
  ['another origin do not get', () => '', null],
] as const)("addresses on %s the tag's headers", async ([, originOf, token]) => {
  const side = `${originOf()}/side`;
  const rows = createMemoryStorage();
  const tokens = {};
  let uploadType;
  const prepare = sideRoutes((request) => {
    const name = new URL(request.url).pathname.split('/').at(-1)!;
    tokens[name] = request.headers.get('authorization');
    if (name === 'threads') return handleThreads(request, rows);
    if (name === 'feed') return new Response(null, { status: 204 });
    if (name === 'search') return Response.json([]);
    uploadType = request.headers.get('content-type');
    return Response.json({ url: '/files/1' });
  });
  const { page, chat } = await openPage(
    `<ghost-openai storage="${side}/threads" feed="${side}/feed">
      <ghost-chat upload="${side}/upload" triggers='[{ "char": "@", "search": "${side}/search" }]'></ghost-chat>
    </ghost-openai>`,
    { prepare },
  );
  await chat.box.waitFor();
  await signIn(page, 'ann');
  await chat.send('echo first');
  await chat.shows('Echo first');
  await chat.box.pressSequentially('@');
  await expect.poll(() => 'search' in tokens, { timeout: 20_000 }).toBe(true);
  await page.locator('input[type=file]').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: Buffer.of(1) });
  await expect.poll(() => Object.keys(tokens).length, { timeout: 20_000 }).toBe(4);
  expect(tokens).toEqual({ threads: token, feed: token, search: token, upload: token });
  expect(uploadType).toMatch(/^multipart\/form-data/);
});

test("a relative address in an upload's answer is on the server that gave it", async () => {
  const origin = new URL(proxy.url).origin;
  const { page, chat } = await openPage(
    `<ghost-openai src="${proxy.url}"><ghost-chat upload="${origin}/side/upload"></ghost-chat></ghost-openai>`,
    { prepare: sideRoutes(() => Response.json({ url: '/files/1' })) },
  );
  await chat.send('echo first');
  await chat.shows('Echo first');
  await page.locator('input[type=file]').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: Buffer.of(1) });
  const posted = page.waitForRequest((request) => !!request.postData()?.includes('echo second'));
  await chat.send('echo second');
  expect((await posted).postData()).toContain(`"${origin}/files/1"`);
});

test("a thread that could not be stored does not reach the next user's account", async () => {
  const rows = { ann: createMemoryStorage(), bob: createMemoryStorage() };
  const titles = async (user) => (await rows[user].list({ limit: 9 })).threads.map(({ title }) => title);
  let refusals = 0;
  const prepare = sideRoutes(async (request) => {
    // The user is known as by a cookie, which changes with the key. Ann may no longer save.
    if ((await page.locator('ghost-openai').getAttribute('persist')) === 'bob') return handleThreads(request, rows.bob);
    if (request.method === 'GET') return handleThreads(request, rows.ann);
    refusals++;
    return Response.json({}, { status: 401 });
  });
  const { page, chat } = await openPage(
    `<ghost-openai src="${proxy.url}" persist="ann" storage="/side/threads"><ghost-chat></ghost-chat></ghost-openai>`,
    { prepare },
  );
  await chat.send('echo private');
  await chat.shows('Echo private');
  await chat.idle();
  expect(refusals).toBeGreaterThan(0);
  await page.locator('ghost-openai').evaluate((tag) => tag.setAttribute('persist', 'bob'));
  await expect.poll(() => chat.messages.count()).toBe(0);
  await chat.send('echo second');
  await chat.shows('Echo second');
  await expect.poll(() => titles('bob')).toContain('echo second');
  expect(await titles('bob')).toEqual(['echo second']);
});

test('the last save of a user who is replaced has their own headers', async () => {
  const rows = { ann: createMemoryStorage(), bob: createMemoryStorage() };
  const prepare = sideRoutes((request) => handleThreads(request, rows[request.headers.get('authorization')!]));
  const { page, chat } = await openPage(
    `<ghost-openai storage="${new URL(proxy.url).origin}/side/threads"><ghost-chat></ghost-chat></ghost-openai>`,
    { prepare },
  );
  await chat.box.waitFor();
  await signIn(page, 'ann');
  await chat.send('hold replaced');
  async function annsThread() {
    const [entry] = (await rows.ann.list({ limit: 9 })).threads;
    return entry && rows.ann.load(entry.id);
  }
  await expect.poll(async () => (await annsThread())?.claim, { timeout: 20_000 }).toBeDefined();
  await signIn(page, 'bob');
  await expect.poll(async () => (await annsThread())?.claim, { timeout: 20_000 }).toBeUndefined();
  expect((await rows.bob.list({ limit: 9 })).threads).toEqual([]);
});
