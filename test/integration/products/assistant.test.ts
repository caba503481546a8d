// examples/assistant, installed from the tarball and started with `npm start`.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runStorageConformance } from '@ghost-ui/core/testing';
import { createHttpStorage } from '@ghost-ui/core/threads';
import type { Page } from 'playwright';
import { check, resolveConfig } from 'prettier';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { filesUnder, root } from '../../../scripts/build/entries.mjs';
import { installExample } from '../frameworks/apps.js';
import { button, send, shows, textBox } from '../frameworks/drive.js';
import { page as spare, scratch, tarball } from '../frameworks/setup.js';
import { run } from '../package/install.js';
import { createServer } from './assistant-server.js';

const WEATHER_END = 'Pack a light jacket for Sunday.';
const PLAIN_END = 'or attach a file.';
const THOROUGH = 'One more thought';

let folder: string;
let server: Awaited<ReturnType<typeof createServer>>;
const storage = () => createHttpStorage(`${server.url}/api/threads`, { headers: { origin: server.url } });

beforeAll(async () => {
  folder = await installExample('assistant', scratch, tarball);
  server = await createServer(folder);
  await server.start();
});
afterAll(() => server?.kill());
afterEach(async () => {
  server.releaseAll();
  for (const { id } of (await storage().list({ limit: 100 })).threads) await storage().remove(id);
});

/** A browser with empty storage. The test fails if a page of it throws, or logs more than a failed request. */
async function openBrowser(address = server.url, viewport = { width: 1280, height: 900 }) {
  const context = await spare.context().browser()!.newContext({ viewport, timezoneId: 'Asia/Tokyo' });
  // A device that was not told of a page's leaving waits 20 seconds for it.
  context.setDefaultTimeout(60_000);
  const complaints: string[] = [];
  context.on('weberror', (error) => complaints.push(error.error().message));
  context.on('console', (message) => {
    if (/error|warning/.test(message.type()) && !message.text().startsWith('Failed to load resource'))
      complaints.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(complaints).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

const row = (page: Page, title: string) => page.getByRole('listitem').filter({ hasText: title });
const idOf = (page: Page) => new URL(page.url()).searchParams.get('chat')!;
const recordOf = (page: Page) => storage().load(idOf(page));
const count = (page: Page, text: string) => page.locator('ghost-message').getByText(text).count();
const replayOf = async (page: Page) => (await fetch(`${server.url}/api/chat/${idOf(page)}/stream`)).text();

/** Waits until the server's record has the text. */
const saved = (page: Page, text: string) =>
  expect.poll(async () => JSON.stringify((idOf(page) && (await recordOf(page))) ?? '')).toContain(text);

/** Waits for the reply that ends with this text, on screen and in a record that no page is running. */
async function finished(page: Page, end: string) {
  await shows(page, end);
  await button(page, 'Send').waitFor();
  await expect.poll(() => recordOf(page)).toSatisfy((record) => record?.texts.at(-1).includes(end) && !record.claim);
}

test('the client is at most 70 lines, as Prettier formats it, with its blank lines and its HTML', async () => {
  const example = join(root, 'examples/assistant');
  const files = ['index.html', ...filesUnder(join(example, 'src')).map((name) => `src/${name}`)];
  let lines = 0;
  for (const filepath of files.filter((name) => !name.endsWith('.css')).map((name) => join(example, name))) {
    const text = readFileSync(filepath, 'utf8');
    expect(await check(text, { ...(await resolveConfig(filepath)), filepath }), filepath).toBe(true);
    expect(text).not.toMatch(/prettier-ignore|\.\.\//);
    lines += text.split('\n').length - 1;
  }
  expect(lines).toBeLessThanOrEqual(70);
});

test('the client passes the type check', () => run(folder, 'npm', 'run', 'check'));

test('the SQLite storage conforms', async () => {
  expect((await runStorageConformance(storage())).filter(({ outcome }) => outcome !== 'passed')).toEqual([]);
});

test('as shipped, it answers with a card in the brand of the page, a title and usage', async () => {
  const page = await openBrowser();
  await button(page, 'Weather in Lisbon').click();
  await finished(page, WEATHER_END);
  const card = page.locator('ghost-app figure');
  expect(await card.innerText()).toMatch(/Lisbon\s+Friday\s+21°\s+Sunny/);
  expect(await card.evaluate((figure) => getComputedStyle(figure).borderRadius)).toBe('16px');
  await textBox(page).fill('A draft');
  const teal700 = 'oklch(0.511 0.096 186.391)';
  await expect
    .poll(() => button(page, 'Send').evaluate((send) => getComputedStyle(send).backgroundColor))
    .toBe(teal700);
  await row(page, 'Lisbon forecast').waitFor();
  const { inputTokens, outputTokens } = (await recordOf(page))!.saved!.messages[1].metadata.usage;
  await page
    .locator('ghost-usage')
    .getByText(`${inputTokens + outputTokens} tokens`)
    .waitFor();
});

describe('with a model that can be held', () => {
  beforeAll(() => server.useHeldModel());

  test('versions, a rating and a title are there for a second browser, after a restart', async () => {
    const page = await openBrowser();
    await send(page, 'Weather in Porto');
    await finished(page, WEATHER_END);
    expect(await count(page, THOROUGH)).toBe(0);
    await page.getByRole('combobox', { name: 'Model' }).selectOption('thorough');
    await button(page, 'Retry').click();
    await finished(page, THOROUGH);
    await button(page, 'Bad reply').click();
    await page.getByRole('textbox', { name: 'Comment' }).fill('Too wordy');
    await button(page, 'Send feedback').click();
    await saved(page, 'Too wordy');
    await saved(page, 'Porto forecast');

    await server.restart();
    const other = await openBrowser();
    await other.getByRole('searchbox').fill('JACKET porto');
    await row(other, 'Porto forecast').click();
    await shows(other, THOROUGH);
    await other.getByRole('button', { name: 'Bad reply', pressed: true }).waitFor();
    await other
      .locator('ghost-usage')
      .getByText(/\d+ tokens/)
      .first()
      .waitFor();
    await button(other, 'Previous version').click();
    await expect.poll(() => count(other, THOROUGH)).toBe(0);
    await other.locator('figure').getByText('Porto').waitFor();
  });

  test('an upload reaches the model and a second browser, and goes with its thread', async () => {
    const page = await openBrowser();
    const buffer = readFileSync(join(root, 'examples/assistant/public/logo.svg'));
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Attach files').click()]);
    await page.route('**/api/files', (route) => route.abort(), { times: 1 });
    await chooser.setFiles({ name: 'map.svg', mimeType: 'image/svg+xml', buffer });
    await button(page, 'Retry map.svg').click();
    await textBox(page).fill('What is this?');
    await button(page, 'Send').click();
    await finished(page, `I have read map.svg: ${buffer.length} bytes.`);

    const other = await openBrowser(page.url());
    const picture = other.locator('ghost-message img');
    await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
    const address = await picture.evaluate((image: HTMLImageElement) => image.src);
    expect((await fetch(address)).headers.get('content-security-policy')).toBe('sandbox');

    await row(other, 'What is this?').hover();
    await button(other, 'Chat options').click();
    await other.getByRole('menuitem', { name: 'Delete' }).click();
    await button(other, 'Delete').click();
    await expect.poll(async () => (await fetch(address)).status).toBe(404);
    expect([await recordOf(page), await replayOf(page)]).toEqual([undefined, '']);
  });

  test('a reply that goes on from a browser tool is rejoined after a reload', async () => {
    const page = await openBrowser();
    const release = server.hold('departures');
    await button(page, 'What time zone am I in?').click();
    await shows(page, 'Asia/Tokyo');
    await page.reload();
    await shows(page, 'so I will give');
    release();
    await finished(page, 'departures in that zone.');
    const { messages } = (await recordOf(page))!.saved!;
    expect(messages.flatMap(({ parts }) => parts).filter(({ type }) => type !== 'step-start')).toMatchObject([
      { text: 'What time zone am I in?' },
      { type: 'tool-get_time_zone', output: 'Asia/Tokyo' },
      { text: expect.stringMatching(/^Your browser .* zone\.$/) },
    ]);
    await row(page, 'Your time zone').waitFor();
  });

  test('a document streams into the panel through a reload, and opens by its card on a phone', async () => {
    const page = await openBrowser();
    const panel = page.locator('ghost-panel');
    const release = server.hold('museum,');
    await button(page, 'Plan a weekend in Oslo').click();
    await panel.getByText('Dinner by the water').waitFor();
    await saved(page, 'Dinner by the water');
    await page.reload();
    await panel.getByText('Dinner by the water').waitFor();
    release();
    await panel.getByText('Sunset from the highest viewpoint').waitFor();
    await finished(page, 'both mornings unhurried.');

    const phone = await openBrowser(page.url(), { width: 360, height: 740 });
    await phone.locator('[part~=artifact]').press('Enter');
    await phone.getByRole('heading', { name: 'A weekend in Oslo' }).waitFor();
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('a reply goes on through a thread switch, and a second tab and a second browser follow it', async () => {
    const page = await openBrowser();
    const release = server.hold('jacket');
    await send(page, 'Weather in Bergen');
    await saved(page, 'Pack a light');
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    const other = await openBrowser(page.url());
    for (const follower of [tab, other]) await shows(follower, 'Pack a light');

    await button(page, 'New chat').click();
    await send(page, 'Hello there');
    await finished(page, PLAIN_END);
    release();
    for (const follower of [tab, other]) await shows(follower, WEATHER_END);
    expect(await count(page, 'Bergen')).toBe(0);
    await send(tab, 'Thank you');
    await finished(tab, PLAIN_END);
    await row(page, 'Bergen forecast').click();
    await shows(page, 'Thank you');
    expect((await recordOf(page))!.texts).toHaveLength(4);
  });

  test('a second browser finishes a reply whose page has closed', async () => {
    const page = await openBrowser();
    const release = server.hold('jacket');
    await send(page, 'Weather in Turin');
    await saved(page, 'Pack a light');
    const address = page.url();
    await page.goto('about:blank');
    release();
    await finished(await openBrowser(address), WEATHER_END);
  });

  test('Stop ends the run on the server, and stays after a reload', async () => {
    const page = await openBrowser();
    server.hold('jacket');
    await send(page, 'Weather in Graz');
    await shows(page, 'Pack a light');
    await button(page, 'Stop').click();
    await saved(page, '"ending":"stopped"');
    expect(await replayOf(page)).toContain('"type":"abort"');
    await page.reload();
    await shows(page, 'Stopped');
  });

  test('a restart in mid-stream keeps the text so far, says what happened, and offers Retry', async () => {
    const page = await openBrowser();
    const release = server.hold('jacket');
    await send(page, 'Weather in Ghent');
    await shows(page, 'Pack a light');
    await server.restart();
    await page.getByText('The server restarted before this reply was finished.').first().waitFor();
    await shows(page, 'Pack a light');
    release();
    await button(page, 'Retry').last().click();
    await finished(page, WEATHER_END);
  });

  test('a request that fails keeps its message, and Retry sends it once', async () => {
    const page = await openBrowser();
    await page.route('**/api/chat', (route) => route.fulfill({ status: 500 }), { times: 1 });
    await send(page, 'Hello there');
    await button(page, 'Retry').last().click();
    await finished(page, PLAIN_END);
    expect((await recordOf(page))!.texts).toHaveLength(2);
  });

  test('a reply whose response was lost is rejoined, and a save whose response was lost is not doubled', async () => {
    const page = await openBrowser();
    await send(page, 'Hello there');
    await finished(page, PLAIN_END);
    const lost = new Set<string>();
    await page.route(/\/api\/(chat|threads\?.*)$/, async (route) => {
      const method = route.request().method();
      if (method === 'GET' || lost.has(method)) return route.continue();
      lost.add(method);
      await route.fetch();
      await route.abort();
    });
    await send(page, 'Weather in Split');
    await finished(page, WEATHER_END);
    expect([...lost].sort()).toEqual(['POST', 'PUT']);
    await page.reload();
    await shows(page, WEATHER_END);
    expect((await recordOf(page))!.texts).toHaveLength(4);
  });

  test('a storage that is down says so, and has the turn once it is back', async () => {
    const page = await openBrowser();
    await page.route('**/api/threads?*', (route) => route.fulfill({ status: 503 }));
    await send(page, 'Hello there');
    await shows(page, PLAIN_END);
    const notice = page.getByText('The latest changes are not saved yet.').first();
    await notice.waitFor();
    await page.unrouteAll();
    await notice.waitFor({ state: 'hidden' });
    await finished(page, PLAIN_END);
  });

  test('the server refuses a model that it does not offer, and messages that are none', async () => {
    const messages = [{ id: 'a', role: 'user', parts: [{ type: 'text', text: 'Hello' }] }];
    const headers = { 'content-type': 'application/json' };
    for (const request of [
      { model: 'other', messages },
      { model: 'fast', messages: [{}] },
    ]) {
      const body = JSON.stringify({ id: 'refused', ...request });
      expect((await fetch(`${server.url}/api/chat`, { method: 'POST', headers, body })).status).toBe(400);
    }
  });
});
