// Real tabs of one browser, without the APIs that a page on plain HTTP lacks.

import { WORDS } from '@ghost-ui/core/testing';
import type { Page } from 'playwright';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createId } from '../../../runtime/id.js';
import { startServer } from '../../integration/backends/openai/server.js';
import { startProxy, type Proxy } from '../../integration/backends/support/proxy.js';
import { build, chatIn, heldChunks, useBrowser } from '../connect/site.js';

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

const AS_PLAIN_HTTP = 'delete Navigator.prototype.locks; delete Crypto.prototype.randomUUID';

/** Runs in the page, and gives one store of the threads' database as text. */
async function readStore(_element, name: string) {
  const result = (request) => new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open('ghost-threads:user-42'));
  const values = await result(database.transaction(name).objectStore(name).getAll());
  database.close();
  return JSON.stringify(values);
}

function tabOf(page: Page) {
  const tag = (action: (element: any, argument: any) => unknown, argument?) =>
    page.locator('ghost-openai').evaluate(action, argument);
  const chat = chatIn(page);
  return {
    page,
    chat,
    tag,
    texts: () =>
      tag(({ store }) => store.getSnapshot().messages.map(({ parts }) => parts.map(({ text }) => text).join(''))),
    async echo(word: string) {
      await chat.send(`echo ${word}`);
      await chat.shows(`Echo ${word}`);
      await chat.idle();
    },
  };
}

async function open(attributes = 'persist="user-42"', script = AS_PLAIN_HTTP) {
  const { page, downloads } = await openPage(
    `<ghost-openai src="${proxy.url}" api="responses" ${attributes}><ghost-chat></ghost-chat></ghost-openai>`,
    { prepare: (page) => page.context().addInitScript(script) },
  );
  async function openAnother() {
    const other = await page.context().newPage();
    await other.goto(page.url());
    return tabOf(other);
  }
  return { ...tabOf(page), downloads, openAnother };
}

test('two tabs follow each other, both send at once, and one closes during a reply', async () => {
  const first = await open();
  await first.echo('one');
  const second = await first.openAnother();
  await second.chat.shows('Echo one');
  const send = (element, text) => element.store.getSnapshot().controller.send({ text });
  await Promise.all([first.tag(send, 'echo left'), second.tag(send, 'echo right')]);
  for (const { chat } of [first, second]) await Promise.all([chat.shows('Echo left'), chat.shows('Echo right')]);
  await second.chat.idle();

  await second.chat.send(`hold ${createId()}`);
  await first.chat.shows(WORDS.beforeHold.trim());
  await first.chat.button('Stop').waitFor();
  expect(await first.page.getByRole('alert').count()).toBe(0);
  await second.page.close();
  await first.chat.button('Retry').first().waitFor();
  await expect.poll(() => first.tag(({ store }) => store.getSnapshot().messages.at(-1).ending)).toBe('disconnected');
  await first.echo('last');
  const texts = await first.texts();
  expect(texts).toHaveLength(10);
  await expect.poll(() => first.tag(readStore, 'bodies')).not.toContain('claim');
  await first.page.reload();
  await first.chat.shows('Echo last');
  expect(await first.texts()).toEqual(texts);
});

test('an approval that two tabs decide at once is sent once', async () => {
  const key = createId();
  const first = await open();
  await first.chat.send(`tool ${key}`);
  await first.chat.button('Approve').waitFor();
  const second = await first.openAnother();
  await second.chat.button('Approve').waitFor();
  const before = proxy.requests.length;
  const prepare = (element) => {
    const { messages, controller } = element.store.getSnapshot();
    const { toolCallId, approval } = messages.at(-1).parts.at(-1);
    const decision = { messageId: messages.at(-1).id, toolCallId, approvalId: approval.id, approved: true };
    element.decide = () =>
      controller.respondToToolApproval(decision).then(
        () => 'sent',
        ({ code }) => code,
      );
  };
  await Promise.all([first.tag(prepare), second.tag(prepare)]);
  const outcomes = await Promise.all([first, second].map(({ tag }) => tag((element) => element.decide())));
  for (const { chat } of [first, second]) await chat.shows(WORDS.afterTools);
  expect(outcomes.sort()).toEqual(['sent', 'stale']);
  expect(proxy.requests.slice(before).filter(({ method }) => method === 'POST')).toHaveLength(1);
  expect(server.executions(key)).toBe(1);
});

test('a reload keeps a failed send and a cut reply, and another key or a new thread starts empty', async () => {
  const { page, chat, tag, texts } = await open();
  onTestFinished(() => proxy.restore());
  proxy.fail(500);
  await chat.send('echo failed');
  await chat.button('Retry').waitFor();
  proxy.restore();
  await expect.poll(() => tag(readStore, 'bodies')).not.toContain('claim');
  await page.reload();
  await chat.button('Retry').click();
  await chat.shows('Echo failed');
  await chat.idle();
  await chat.send(`hold ${createId()}`);
  await expect.poll(() => tag(readStore, 'texts')).toContain(WORDS.beforeHold.trim());
  await page.reload();
  await chat.shows(WORDS.beforeHold.trim());
  await expect.poll(() => tag(({ store }) => store.getSnapshot().controller.error?.code)).toBe('disconnected');

  await tag((element) => (element.persist = 'user-43'));
  await page.getByText('How can I help?').waitFor();
  await tag((element) => (element.persist = 'user-42'));
  await chat.shows('Echo failed');
  await tag((element) => element.newThread());
  await page.getByText('How can I help?').waitFor();
  await page.reload();
  await page.getByText('How can I help?').waitFor();
  expect(await texts()).toEqual([]);
});

test('a message whose page is left before it is stored comes back as a draft', async () => {
  const { page, chat, tag, echo, texts } = await open();
  await echo('one');
  // The first save of a send claims the thread, and the second has the message.
  for (const saves of [0, 1]) {
    await expect.poll(() => tag(readStore, 'bodies')).not.toContain('claim');
    await tag((element, saves) => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (stores, mode) {
        if (mode !== 'readwrite' || !this.name.startsWith('ghost-threads') || saves-- > 0)
          return transaction.call(this, stores, mode);
        element.toggleAttribute('data-saving');
        return { objectStore: () => ({ get: () => new Promise(() => {}) }), done: new Promise(() => {}) } as any;
      };
      // Without its long timers, the page goes on waiting however slow the test is.
      const { setTimeout } = window;
      window.setTimeout = ((run, delay, ...rest) => (delay >= 3000 ? 0 : setTimeout(run, delay, ...rest))) as any;
    }, saves);
    await chat.send(`echo after ${saves}`);
    await page.locator('[data-saving]').waitFor({ state: 'attached' });
    await page.reload();
    await chat.shows('Echo one');
    await expect.poll(() => chat.box.inputValue()).toBe(`echo after ${saves}`);
    expect(await texts()).toHaveLength(2);
  }
});

test.for([
  ['typed', 'persist="user-42"'],
  ['sent', 'persist="user-42"'],
  ['sent', 'thread-id="a"'],
])('text that is %s with %s before the chunks arrive comes back after a reload', async ([action, attribute]) => {
  const { prepare, release } = heldChunks();
  const body = `<ghost-openai src="${proxy.url}" ${attribute}><ghost-chat></ghost-chat></ghost-openai>`;
  const { page, chat } = await openPage(body, { prepare });
  await (action === 'sent' ? chat.send('echo early') : chat.box.fill('echo early'));
  await page.reload({ waitUntil: 'commit' });
  release();
  await expect.poll(() => chat.box.inputValue()).toBe('echo early');
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('early');
});

test('a browser that blocks storage says so, and the chat works', async () => {
  const block = `for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { get() { throw new DOMException('Denied', 'SecurityError'); } })`;
  const { page, chat, echo } = await open(undefined, block);
  await chat.box.fill('A draft');
  await page.getByText('could not store your unsent message').first().waitFor();
  await echo('one');
  await expect.poll(chat.alert).toContain('does not allow saving');
});

test('without persist a tag fetches no storage until it is listed, and then keeps its threads in memory', async () => {
  const { page, chat, tag, echo, downloads } = await open('');
  const key = createId();
  await echo('one');
  await tag((element) => element.newThread());
  await page.getByText('How can I help?').waitFor();
  await chat.send(`hold ${key}`);
  await chat.shows(WORDS.beforeHold.trim());
  expect(downloads.filter((file) => file.includes('threads'))).toEqual([]);
  const rows = () => tag(({ threads }) => threads.getSnapshot().list.items.map(({ activity }) => activity ?? 'read'));
  await tag(({ threads }) => threads.loadMore());
  await tag(({ threads }) => threads.newThread());
  await echo('two');
  await expect.poll(rows).toEqual(['read', 'read', 'running']);
  server.release(key);
  await expect.poll(rows).toEqual(['unread', 'read', 'read']);
  await tag(({ threads }) => threads.open(threads.getSnapshot().list.items[0].id));
  await chat.shows(WORDS.afterHold);
});
