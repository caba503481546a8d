// Installs examples/support as its README says, and drives the visitor's site and the desk through its Python server.

import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright';
import { format, resolveConfig } from 'prettier';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/build/entries.mjs';
import { chatIn } from '../../src/connect/site.js';
import { startProxy } from '../backends/support/proxy.js';
import { page as deskPage, scratch, tarball } from '../frameworks/setup.js';
import { run } from '../package/install.js';

const example = join(root, 'examples/support');
const HANDED_OVER = 'you can keep browsing.';
const RETURNS = 'You can send a tent back within 60 days, even if you have slept in it.';

let server: ChildProcess;
let origin: string;
beforeAll(async () => {
  const folder = join(scratch, 'support');
  cpSync(example, folder, { recursive: true });
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball);
  server = spawn('python3', ['server.py', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  await once(server, 'spawn');
  origin = String(await once(server.stdout!, 'data')).split(' ')[0];
});
afterAll(() => void server?.kill());

function widgetIn(page: Page) {
  const chat = chatIn(page);
  return {
    page,
    chat,
    toggle: () => page.locator('[part=launcher]').click(),
    hasUnread: (count: number) =>
      expect.poll(() => page.locator('[part=unread]').allTextContents()).toEqual(count ? [`${count}`] : []),
    showsOnce: (text: string) => expect.poll(() => chat.messages.filter({ hasText: text }).count()).toBe(1),
    retry: () => page.getByRole('alert').locator('..').getByRole('button', { name: 'Retry' }).click(),
    typing: page.locator('[part=status]', { hasText: 'Support is typing…' }),
    async goTo(name: string) {
      await page.getByRole('link', { name }).click();
      await page.getByRole('heading', { name }).waitFor();
    },
    /** Resolves once the page's database has a thread with this text. */
    hasStored: (text: string) =>
      expect
        .poll(() =>
          page.locator('ghost-ai-sdk').evaluate(async (tag: any, text) => {
            await tag.threads.search(text);
            return tag.threads.getSnapshot().list.items.length;
          }, text),
        )
        .toBe(1),
  };
}

/** A new visitor, on the home page. Their requests pass a proxy that can misbehave. */
async function visit() {
  const network = await startProxy(origin);
  const context = await deskPage.context().browser()!.newContext();
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(String(error.error().stack)));
  context.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  onTestFinished(async () => {
    await context.close();
    await network.close();
    expect(faults).toEqual([]);
  });

  async function newTab() {
    const page = await context.newPage();
    await page.goto(network.url);
    return widgetIn(page);
  }
  return { ...(await newTab()), newTab, network };
}

/** A visitor who has asked for a person, and the desk with their conversation open. */
async function handOver() {
  const visitor = await visit();
  await visitor.toggle();
  await visitor.chat.button('Talk to a person').click();
  await visitor.chat.shows(HANDED_OVER);
  await visitor.chat.idle();
  await visitor.hasStored(HANDED_OVER);

  await deskPage.goto(`${origin}/desk/`);
  const desk = chatIn(deskPage);
  await desk.shows(HANDED_OVER);
  async function reply(text: string) {
    await desk.send(text);
    await desk.shows(text);
  }
  return { ...visitor, desk, reply };
}

test('the site needs at most 15 lines for Ghost', async () => {
  const inFolder = (folder: string) => readdirSync(join(example, folder)).map((name) => `${folder}/${name}`);
  const lines: string[] = [];
  for (const name of ['widget.html', 'layout.html', ...inFolder('site'), ...inFolder('pages')]) {
    const filepath = join(example, name);
    const source = readFileSync(filepath, 'utf8');
    const text = name.endsWith('.svg')
      ? source
      : await format(source, { ...(await resolveConfig(filepath)), filepath });
    // A file with any script or Ghost markup counts whole. In the others, each line that styles Ghost counts.
    const isGlue = name.endsWith('.js') || /<script|<ghost-| on\w+=/.test(text);
    lines.push(...text.split('\n').filter((line) => (isGlue ? line.trim() : /ghost|::part/.test(line))));
  }
  expect(lines).toContainEqual(expect.stringContaining('<ghost-launcher'));
  expect(lines.length).toBeLessThanOrEqual(15);
});

test('welcomes the visitor, and sends each question with the page that it was asked on', async () => {
  const { page, chat, toggle, goTo, network, showsOnce } = await visit();
  await toggle();
  await page.getByText('delivery and returns', { exact: true }).waitFor();
  await chat.button('Tell me about this page').click();
  await chat.shows('five years of free repairs.');
  await chat.idle();
  await goTo('Delivery');
  await chat.send('And this one?');
  await chat.shows('tracking link by email.');
  await chat.idle();

  const requests = network.bodies.filter(Boolean).map((body) => JSON.parse(body));
  expect(requests.map(({ page }) => page)).toEqual([
    { path: '/', title: 'Tents for every season' },
    { path: '/delivery', title: 'Delivery' },
  ]);
  expect(requests[1].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);

  for (const step of [() => page.goBack(), () => page.reload()]) {
    await step();
    await showsOnce('five years of free repairs.');
    await showsOnce('tracking link by email.');
  }
});

test('a visitor who has no person on the line does not load the chat on later pages', async () => {
  const { page, chat, toggle, goTo, network } = await visit();
  await toggle();
  await chat.send('Returns?');
  await chat.shows(RETURNS);
  await chat.idle();
  await toggle();
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/hasFeed|isReplying\W+true/);
  await page.waitForLoadState('networkidle');
  await goTo('Delivery');
  await page.waitForLoadState('networkidle');
  expect(await page.evaluate(() => customElements.get('ghost-chat'))).toBeUndefined();
  expect(network.connections()).toBe(0);
});

test.for(['open', 'closed'])('a reply goes on after navigation in its middle, with the panel %s', async (state) => {
  const { chat, toggle, goTo, network, hasStored, hasUnread, showsOnce } = await visit();
  await toggle();
  network.stallBefore('slept');
  await chat.send('Returns?');
  await chat.shows('within 60 days,');
  await hasStored('days');
  if (state === 'closed') await toggle();
  await goTo('Delivery');
  if (state === 'closed') await hasUnread(1).then(toggle);
  await chat.shows(RETURNS);
  await chat.idle();
  await showsOnce('You can send');
  expect(network.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

test('Stop reaches the server, which then has no reply for the next page to join', async () => {
  const { page, chat, toggle, network } = await visit();
  await toggle();
  network.stallBefore('slept');
  await chat.send('Returns?');
  await chat.shows('within 60 days,');
  const stopping = page.waitForResponse((response) => response.request().method() === 'DELETE');
  await chat.button('Stop').press('Enter');
  const stopped = await stopping;
  expect([stopped.status(), (await fetch(stopped.url())).status]).toEqual([204, 204]);
});

test('a person takes over: their typing shows, and the visitor writes to them', async () => {
  const { page, chat, desk, reply, typing, goTo } = await handOver();
  await desk.box.pressSequentially('How');
  await typing.waitFor();
  await reply('How can I help?');
  await chat.shows('How can I help?');
  await typing.waitFor({ state: 'detached' });
  await chat.messages.last().getByText('Support', { exact: true }).waitFor();

  await goTo('Returns');
  for (const text of ['A pole broke.', 'It is the Duo.']) {
    await chat.send(text);
    await chat.messages.filter({ hasText: text }).getByText('Sent', { exact: true }).waitFor();
    await desk.shows(text);
  }
  await deskPage.getByText('Last wrote from “Returns”').waitFor();
  await reply('A new one is on its way.');
  await chat.shows('A new one is on its way.');
  await page.reload();
  await chat.shows('A new one is on its way.');
  expect(await chat.messages.count()).toBe(6);
  expect(await desk.messages.count()).toBe(6);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test("a person's messages are counted while the panel is closed, through navigation, Back and a reload", async () => {
  const { page, chat, reply, toggle, goTo, hasUnread, showsOnce } = await handOver();
  await toggle();
  await reply('First');
  await hasUnread(1);
  await goTo('Delivery');
  await reply('Second');
  await hasUnread(2);
  await page.goBack();
  await reply('Third');
  await hasUnread(3);
  await page.reload();
  await hasUnread(3);
  await toggle();
  await hasUnread(0);
  for (const text of ['First', 'Second', 'Third']) await showsOnce(text);
  expect(await chat.messages.count()).toBe(5);
});

test("a person's message shows once in each of two tabs, and reading it in one clears both", async () => {
  const first = await handOver();
  await first.toggle();
  const second = await first.newTab();
  await first.reply('For both');
  for (const tab of [first, second]) await tab.hasUnread(1);
  await second.toggle();
  await first.hasUnread(0);
  await second.chat.send('Thank you');
  await first.desk.shows('Thank you');
  await first.reply('You are welcome');
  await first.toggle();
  await second.page.reload();
  for (const tab of [first, second]) {
    for (const text of ['You are welcome', 'Thank you', 'For both']) await tab.showsOnce(text);
    expect(await tab.chat.messages.count()).toBe(5);
  }
});

test('a message that arrives while no page is open is unread on the next visit', async () => {
  const { page, toggle, reply, newTab } = await handOver();
  await toggle();
  await page.close();
  await reply('Are you still there?');
  const later = await newTab();
  await later.hasUnread(1);
  await later.toggle();
  await later.showsOnce('Are you still there?');
});

test('a message that arrives while the network is down, or the tab is hidden, shows afterwards', async () => {
  const { page, desk, reply, network, showsOnce, typing } = await handOver();
  await desk.box.pressSequentially('W');
  await typing.waitFor();
  network.cut();
  await typing.waitFor({ state: 'detached' });
  await reply('While down');
  network.restore();
  await showsOnce('While down');

  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await setHidden(true);
  await expect.poll(network.connections).toBe(0);
  await reply('While hidden');
  await setHidden(false);
  await showsOnce('While hidden');
  await showsOnce('While down');
});

test("the feed gets the tag's headers, and one that is wrong is reported and breaks nothing", async () => {
  const { page, chat, toggle, showsOnce } = await visit();
  const errors: string[] = [];
  await page.exposeFunction('noteError', (message: string) => errors.push(message));
  await page.locator('ghost-ai-sdk').evaluate((tag: any) => {
    tag.headers = { authorization: 'Bearer visitor' };
    tag.addEventListener('ghost-error', ({ detail }) => (window as any).noteError(detail.error.message));
  });
  const events = ['{', '{ "text": "No ID" }', '{ "id": "one", "text": "Readable" }'];
  const answers = [{ contentType: 'text/event-stream', body: events.map((data) => `data: ${data}\n\n`).join('') }];
  const authorizations = new Set<string>();
  await page.route('**/api/feed?*', (route) => {
    authorizations.add(route.request().headers().authorization);
    return route.fulfill(answers.shift() ?? { status: 404 });
  });
  await toggle();
  await showsOnce('Readable');
  await expect.poll(() => errors).toEqual([/JSON/, /an id/, /HTTP 404/].map((words) => expect.stringMatching(words)));
  expect([...authorizations]).toEqual(['Bearer visitor']);
  await chat.send('Returns?');
  await chat.shows(RETURNS);
  expect(await chat.messages.count()).toBe(3);
});

test('after Start again, the old conversation stays out of the new one', async () => {
  const { page, chat, reply } = await handOver();
  await reply('Before');
  await chat.shows('Before');
  await page.getByRole('button', { name: 'Start again' }).click();
  await page.getByRole('group').getByRole('button', { name: 'Start again' }).click();
  await reply('After');
  await chat.send('Returns?');
  await chat.shows(RETURNS);
  expect(await chat.messages.count()).toBe(2);
});

test('a failed request keeps the question, and Retry gets the reply', async () => {
  const { chat, toggle, network, showsOnce, retry } = await visit();
  await toggle();
  await chat.send('Delivery?');
  await chat.shows('tracking link by email.');
  await chat.idle();
  network.fail(500);
  await chat.send('Returns?');
  expect(await chat.alert()).toContain('HTTP 500');
  network.restore();
  await retry();
  await showsOnce(RETURNS);
  await showsOnce('Returns?');
});

test("a lost response of the assistant's is fetched without a click", async () => {
  const { chat, toggle, network, showsOnce } = await visit();
  await toggle();
  network.loseNextResponse();
  await chat.send('Returns?');
  await showsOnce(RETURNS);
  expect(network.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

test.for(['is retried', 'is answered'])('a message to a person whose response was lost %s', async (outcome) => {
  const { page, chat, desk, reply, network, showsOnce, retry } = await handOver();
  network.loseNextResponse();
  await chat.send('A pole broke.');
  expect(await chat.alert()).toContain('HTTP 504');
  await desk.shows('A pole broke.');
  if (outcome === 'is retried') {
    await retry();
    await chat.messages.getByText('Sent', { exact: true }).waitFor();
  }
  await reply('Which tent?');
  await showsOnce('Which tent?');
  await expect.poll(() => page.getByRole('alert').count()).toBe(0);
  await showsOnce('A pole broke.');
  expect(await desk.messages.count()).toBe(4);
});
