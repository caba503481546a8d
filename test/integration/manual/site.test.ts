import { readFileSync } from 'node:fs';
import { chromium } from 'playwright';
import { expect as expectSoon } from 'playwright/test';
import { preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/build/entries.mjs';
import { markdownUnder } from '../../docs/markdown.js';
import { chromiumOptions } from '../../support/browsers/find.mjs';
import { run, useScratchFolder } from '../package/install.js';

const BASE = '/some/folder/';
const scratch = useScratchFolder();
const see = expectSoon.configure({ timeout: 60_000 });
let browser, server, home;

beforeAll(async () => {
  // VitePress fails the build for a link that leads nowhere.
  await run(root, 'npm', 'run', 'build:manual', '--', '--out', scratch, '--base', BASE);
  const address = { host: '127.0.0.1', port: 0 };
  server = await preview({
    configFile: false,
    appType: 'mpa',
    base: BASE,
    build: { outDir: scratch },
    preview: address,
  });
  [home] = server.resolvedUrls.local;
  browser = await chromium.launch(chromiumOptions());
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** A page that fails its test on an uncaught error, a missing file, or a request to anywhere but the site. */
async function open(path, options = {}) {
  const context = await browser.newContext(options);
  const problems = [];
  const isElsewhere = ({ href, protocol }) => protocol.startsWith('http') && !href.startsWith(home);
  await context.route(isElsewhere, (route) => (problems.push(route.request().url()), route.abort()));
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('response', (response) => response.status() < 400 || problems.push(response.url()));
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(home + path);
  return page;
}

test.for([
  ['model picker', /Add a model picker/, 'guides/settings.html'],
  ['ChatAuthor', /ChatAuthor/, 'reference/types/messages.html#chatauthor'],
])('a search for "%s" leads to its page', async ([query, name, path]) => {
  const page = await open('');
  // A live example's frame is added once the page's script has taken over.
  await page.locator('iframe').waitFor();
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('searchbox').fill(query);
  await page.getByRole('listbox').getByRole('link', { name }).first().click();
  await see.poll(() => page.url()).toContain(home + path);
  await see(page.getByRole('heading', { name }).first()).toBeInViewport();
});

test("a live example can be used, fits its frame, and follows the site's colour scheme", async () => {
  const page = await open('guides/approvals.html');
  await page.locator('iframe').scrollIntoViewIfNeeded();
  const example = page.frameLocator('iframe');
  await example.getByRole('button', { name: 'Approve' }).click();
  await see(example.locator('footer output')).toContainText('"approved":true');
  await see.poll(() => example.locator('html').evaluate((html) => html.offsetHeight - innerHeight)).toBe(0);
  await page.getByRole('switch').click();
  await see(example.locator('html')).toHaveCSS('background-color', 'rgb(27, 27, 29)');
});

test('each live example names a state of the gallery, which draws', async () => {
  const markers = markdownUnder('docs').flatMap((page) => [
    ...readFileSync(page, 'utf8').matchAll(/^<!-- live: (\S+) \/ (.+) -->/gm),
  ]);
  expect(markers.length).toBeGreaterThan(0);
  const page = await open('');
  for (const [marker, tag, state] of markers) {
    await page.goto(`${home}live/example.html?${new URLSearchParams({ tag, state })}`);
    await see(page.locator(`#stage[aria-busy=false] > ${tag}`), marker).toBeAttached();
  }
});

test('the tutorial reads with scripts off, and does not scroll sideways at 360 px', async () => {
  const page = await open('tutorial.html', { javaScriptEnabled: false, viewport: { width: 360, height: 740 } });
  await see(page.getByRole('heading', { name: 'Ask before a tool runs' })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
