import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium, type Browser, type Page } from 'playwright';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/build/entries.mjs';
import { build, chatIn } from '../../src/connect/site.js';
import { chromiumOptions } from '../../support/browsers/find.mjs';
import { startServer } from '../backends/ai-sdk/server.js';
import { serve } from '../backends/support/loopback.js';

const POLICY = "default-src 'self'; require-trusted-types-for 'script'";
const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="teal"/></svg>';
const example = (name: string) => readFileSync(join(root, 'examples/support', name), 'utf8');

/** A page that has a channel of its own to a human agent, in place of a feed. */
const OWN_CHANNEL = `
  import { load } from '/ghost/launcher.js';
  const connection = document.querySelector('ghost-ai-sdk');
  new EventSource('/api/desk').onmessage = async ({ data }) => {
    const { id, author, text } = JSON.parse(data);
    await load();
    if (!connection.runtime)
      await new Promise((ready) => connection.addEventListener('ghost-ready', ready, { once: true }));
    if (text) connection.runtime.append({ id, author, text });
    else connection.runtime.setTyping(author);
  };`;

let browser: Browser;
let backend: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  [browser, backend] = await Promise.all([chromium.launch(chromiumOptions()), startServer(), build()]);
});
afterAll(() => Promise.all([browser?.close(), backend?.close()]));

/** A visitor of a site that has the manual's widget on every page. `markup` changes that widget. */
async function visit({ lang = 'en', hasDesk = false, markup = (widget: string) => widget } = {}) {
  const scripts: string[] = [];
  let desk: ReadableStreamDefaultController | undefined;
  const answer = (type: string, body: BodyInit) =>
    new Response(body, { headers: { 'content-type': type, 'content-security-policy': POLICY } });
  const site = await serve(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith('/api/chat')) {
      const { method, signal } = request;
      return fetch(new URL(pathname, backend.url), { method, signal, body: (await request.text()) || undefined });
    }
    if (pathname === '/api/desk')
      return answer('text/event-stream', new ReadableStream({ start: (to) => void (desk = to) }));
    if (pathname === '/logo.svg') return answer('image/svg+xml', LOGO);
    if (pathname === '/api/feed') return new Response(null, { status: 204 });
    if (pathname === '/page-context.js') return answer('text/javascript', example('site/page-context.js'));
    if (pathname === '/agent.js') return answer('text/javascript', OWN_CHANNEL);
    if (pathname.startsWith('/ghost/')) {
      scripts.push(readFileSync(join(root, 'dist/cdn', pathname.slice('/ghost/'.length)), 'utf8'));
      return answer('text/javascript', scripts.at(-1)!);
    }
    const agent = hasDesk ? '<script type="module" src="/agent.js"></script>' : '';
    const start = `<!doctype html><html lang="${lang}"><meta charset="utf-8"><a href="${pathname}x">Next page</a>`;
    return answer('text/html', start + markup(example('widget.html')) + agent);
  });

  const context = await browser.newContext();
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(String(error.error().stack)));
  context.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  onTestFinished(async () => {
    await context.close();
    await site.close();
    expect(faults).toEqual([]);
  });

  async function newTab() {
    const page = await context.newPage();
    await page.goto(site.url);
    return widgetIn(page);
  }

  async function fromDesk(event: object) {
    await expect.poll(() => desk).toBeDefined();
    desk!.enqueue(`data: ${JSON.stringify({ author: { name: 'Help desk', avatarUrl: '/logo.svg' }, ...event })}\n\n`);
  }

  return { ...(await newTab()), newTab, fromDesk, scripts };
}

/** Runs in the page: all that its databases hold, as text. It rejects if one is deleted meanwhile, and a poll then reads again. */
async function readDatabases() {
  const result = (request: IDBRequest) =>
    new Promise<any>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const records = [];
  for (const { name } of await indexedDB.databases()) {
    const opening = indexedDB.open(name!);
    // Opening a database that has just been deleted would create it again, with none of its stores.
    opening.onupgradeneeded = () => opening.transaction!.abort();
    const database: IDBDatabase | undefined = await result(opening).catch(() => undefined);
    if (!database) throw new Error(`The database ${name} was deleted while it was being read.`);
    const reads = [...database.objectStoreNames].map((store) =>
      result(database.transaction(store).objectStore(store).getAll()),
    );
    // The reads still finish, and no deletion has to wait for more than that.
    database.close();
    records.push(await Promise.all(reads));
  }
  return JSON.stringify(records);
}

/** Runs in the page: types with the database kept busy until the page has gone. */
async function typeAndLeave(box: HTMLTextAreaElement) {
  const opening = indexedDB.open('ghost-ui-view');
  await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  const records = opening.result.transaction('records', 'readwrite').objectStore('records');
  const keepBusy = () => void (records.count().onsuccess = keepBusy);
  keepBusy();
  box.focus();
  document.execCommand('insertText', false, 'And then');
  location.assign('/last');
}

function widgetIn(page: Page) {
  const chat = chatIn(page);
  const launcher = page.locator('[part=launcher]');
  return {
    page,
    chat,
    launcher,
    hasUnread: (count: number) =>
      expect.poll(() => page.locator('[part=unread]').allTextContents()).toEqual([`${count}`]),
    stored: () => expect.poll(() => page.evaluate(readDatabases)),
    hasDraft: (text: string) => expect.poll(() => chat.box.inputValue()).toBe(text),
    async nextPage() {
      const next = `${page.url()}x`;
      await page.getByRole('link', { name: 'Next page' }).click();
      await page.waitForURL(next);
    },
  };
}

test('costs a page at most 15 kB until it is opened, in the largest language', async () => {
  const { page, launcher, scripts } = await visit({ lang: 'ar' });
  await expect.poll(() => scripts.length).toBeGreaterThan(1);
  await page.waitForLoadState('networkidle');
  expect(scripts.reduce((sum, code) => sum + gzipSync(code, { level: 9 }).length, 0)).toBeLessThan(15_000);
  await launcher.click();
  await page.getByRole('button', { name: 'إغلاق' }).waitFor();
  await page.getByRole('button', { name: 'إرسال' }).waitFor();
});

test.for([
  ['around it', (widget: string) => widget],
  [
    'in its template',
    () => `<script type="module" src="/ghost/launcher.js"></script>
      <ghost-launcher><template>
        <ghost-ai-sdk src="/api/chat" persist="visitor"><ghost-chat></ghost-chat></ghost-ai-sdk>
      </template></ghost-launcher>`,
  ],
] as const)('follows the visitor from page to page, with a connection tag %s', async ([, markup]) => {
  const { page, chat, launcher, nextPage, hasDraft, stored } = await visit({ markup });
  await launcher.click();
  await chat.box.fill('echo first');
  await stored().toContain('echo first');
  await nextPage();
  await hasDraft('echo first');
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true);
  await chat.button('Send').click();
  await chat.shows('Echo first');
  await chat.idle();
  await stored().toContain('Echo first');

  await chat.box.evaluate(typeAndLeave);
  await page.waitForURL('**/last');
  await chat.shows('Echo first');
  await hasDraft('And then');

  await page.setViewportSize({ width: 360, height: 640 });
  await page.reload();
  await page.waitForLoadState('networkidle');
  expect(await launcher.getAttribute('aria-expanded')).toBe('false');
  await launcher.click();
  await hasDraft('And then');

  await page.getByRole('button', { name: 'Start again' }).click();
  await page.getByRole('group').getByRole('button', { name: 'Start again' }).click();
  await hasDraft('');
  await chat.send('echo anew');
  await chat.shows('Echo anew');
  expect(backend.bodies.at(-1).messages).toHaveLength(1);
});

test('two tabs keep their own drafts, and a sent one leaves both', async () => {
  const first = await visit();
  await first.launcher.click();
  await first.chat.send('echo hello');
  await first.chat.shows('Echo hello');
  await first.chat.box.fill('echo shared');
  await first.stored().toContain('echo shared');
  const second = await first.newTab();
  await second.hasDraft('echo shared');
  await second.chat.button('Send').click();
  await first.hasDraft('');
  await first.chat.shows('Echo shared');

  await first.chat.box.fill('Mine');
  await first.stored().toContain('Mine');
  await second.page.reload();
  await second.hasDraft('Mine');
  await second.chat.box.fill('Yours');
  await second.page.reload();
  await second.hasDraft('Yours');
  await first.page.reload();
  await first.hasDraft('Mine');
});

test("a denial's reason follows its request, and signing out leaves nothing", async () => {
  const { page, chat, launcher, nextPage, stored, hasDraft } = await visit();
  const reason = page.locator('[part=approval] input');
  await launcher.click();
  await chat.send('tool site');
  await chat.button('Add a reason').click();
  await reason.fill('Not today');
  await chat.box.fill('Private');
  for (const text of ['Not today', 'Private', 'approval']) await stored().toContain(text);
  await nextPage();
  await expect.poll(() => reason.inputValue()).toBe('Not today');

  const setKey = (key: string) =>
    page.locator('ghost-ai-sdk').evaluate((tag, key) => tag.setAttribute('persist', key), key);
  await setKey('another');
  await hasDraft('');
  await expect.poll(() => chat.messages.count()).toBe(0);
  await setKey('visitor');
  await hasDraft('Private');

  await page.evaluate(
    `import('/ghost/ghost.js').then((kit) => kit.loadThreads()).then((threads) => threads.clearStorage('visitor'))`,
  );
  await hasDraft('');
  await stored().not.toMatch(/Not today|Private/);
});

test("a human agent's messages are counted in a widget that was never opened, across pages", async () => {
  const { page, chat, launcher, fromDesk, hasUnread, nextPage, stored } = await visit({ hasDesk: true });
  await fromDesk({ id: 'one', text: 'Can I help?' });
  await fromDesk({ id: 'two', text: 'We are here until six.' });
  await hasUnread(2);
  await stored().toContain('until six');
  await nextPage();
  await hasUnread(2);
  await launcher.click();
  await chat.shows('We are here until six.');
  await fromDesk({});
  await page.locator('[part=status]', { hasText: 'Help desk is typing…' }).waitFor();
  await launcher.click();
  await fromDesk({ id: 'three', text: 'Still there?' });
  await hasUnread(1);
});

test('a reply that ends on the next page is unread there', async () => {
  const { chat, launcher, nextPage, hasUnread, stored } = await visit();
  await launcher.click();
  await chat.send('hold next-page');
  await expect.poll(() => chat.messages.count()).toBe(2);
  await stored().toContain('hold next-page');
  await launcher.click();
  await nextPage();
  backend.release('next-page');
  await hasUnread(1);
});
