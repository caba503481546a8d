// examples/console, installed from the tarball, started with `npm start` and driven in Chromium.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { delimiter, dirname, join } from 'node:path';
import type { Page } from 'playwright';
import { format, resolveConfig } from 'prettier';
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/build/entries.mjs';
import { startProxy } from '../backends/support/proxy.js';
import { page as firstPage, scratch, tarball } from '../frameworks/setup.js';
import { run } from '../package/install.js';

const example = join(root, 'examples/console');
let url: string;
/** The copy of the project that the server works in. */
let project: string;

beforeAll(async () => {
  const folder = join(scratch, 'console');
  cpSync(example, folder, { recursive: true, filter: (path) => !path.slice(example.length).includes('node_modules') });
  await run(folder, 'npm', 'install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', tarball);
  // Mastra needs a later Node than Ghost does.
  const PATH = dirname(process.env.NODE_24!) + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, PORT: '0', TMPDIR: scratch };
  const server = spawn('npm', ['start'], { cwd: folder, env, detached: true });
  const closed = once(server, 'close');
  let output = '';
  [url, project] = await new Promise<string[]>((resolve, reject) => {
    server.stderr.on('data', (text) => (output += text));
    server.stdout.on('data', (text) => {
      const found = /is at (\S+) and works in (.+)\n/.exec((output += text));
      if (found) resolve(found.slice(1));
    });
    void closed.then(() => reject(new Error(output)));
  });
  return async () => {
    process.kill(-server.pid!);
    await closed;
  };
});
beforeEach(() => cpSync(join(example, 'project'), project, { recursive: true }));

const read = (path: string) => readFileSync(join(project, path), 'utf8');
const box = (page: Page) => page.getByRole('textbox', { name: 'Message' });
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true, disabled: false });
const card = (page: Page, tool: string) => page.getByRole('group', { name: `Allow ${tool} to run?` });
const shows = (page: Page, text: string) => page.locator('ghost-message').getByText(text).first().waitFor();
const approve = (page: Page) => button(page, 'Approve').press('Enter');

/** Opens the console in a browser profile of its own, behind a network that can fail. */
async function open(viewport = { width: 1100, height: 900 }) {
  const [network, context] = await Promise.all([
    startProxy(url),
    firstPage.context().browser()!.newContext({ viewport }),
  ]);
  const errors: string[] = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  onTestFinished(async () => {
    await context.close();
    await network.close();
    expect(errors).toEqual([]);
  });
  async function openTab(address = network.url) {
    const page = await context.newPage();
    await page.goto(address);
    await box(page).waitFor();
    return page;
  }
  return { page: await openTab(), openTab, network };
}

/** Reloads once `wait` ends, and expects the same afterwards. Another tab tells that it has been stored by then. */
async function reloadAt(page: Page, wait: (tab: Page) => Promise<void>) {
  await wait(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await wait(other);
  await other.close();
  await page.reload();
  await wait(page);
}

async function editArgument(page: Page, name: string, value: string) {
  await page.locator('[part~="approval"]').getByRole('button', { name: 'Edit', exact: true }).click();
  await page.getByRole('textbox', { name, exact: true }).fill(value);
  await button(page, 'Save').click();
}

test('the client is one page of at most 30 lines, as Prettier formats it, and has no other script', async () => {
  expect(readdirSync(join(example, 'public')).sort()).toEqual(['index.html', 'logo.svg', 'style.css']);
  const filepath = join(example, 'public/index.html');
  const text = await format(readFileSync(filepath, 'utf8'), { ...(await resolveConfig(filepath)), filepath });
  expect(text).not.toContain('prettier-ignore');
  expect(text.match(/(?<=<script[^>]* src=")[^"]*/g)).toEqual(['/ghost/ghost.js']);
  expect(text.trimEnd().split('\n').length).toBeLessThanOrEqual(30);
});

test('fixes a test with a plan, a sub-agent, an edited diff and a terminal, through reloads and a thread switch', async () => {
  const { page } = await open();
  const plan = page.locator('[part~="plan"]').last();
  await box(page).pressSequentially('/fi');
  await page.getByRole('option', { name: /^\/fix/ }).click();
  await expect.poll(() => box(page).inputValue()).toContain('Fix the failing test');
  await button(page, 'Send').click();

  await reloadAt(page, (tab) => tab.getByRole('group', { name: 'Asked by tester Allow bash to run?' }).waitFor());
  await plan.getByText('0 of 3 done').waitFor();
  await approve(page);
  await card(page, 'edit_file').locator('[part~="diff-added"]', { hasText: '(sum * percentOff) / 100' }).waitFor();
  await plan.getByText('1 of 3 done').waitFor();
  await page.locator('ghost-subagent-requests').getByText('Asked by tester').waitFor();

  const mine = '  return roundToCents(sum * (1 - percentOff / 100));';
  await editArgument(page, 'new_string', mine);
  await box(page).pressSequentially('/new');
  await page.getByRole('option', { name: /^\/new/ }).click();
  await page.getByText('What shall we change?').waitFor();
  expect([await plan.count(), await card(page, 'edit_file').count()]).toEqual([0, 0]);
  await page.locator('ghost-thread-list').getByText('Fix the failing test').click();
  const myLine = card(page, 'edit_file').locator('[part~="diff-added"]', { hasText: mine.trim() });
  await myLine.waitFor();
  expect(read('src/cart.js')).toContain('const discount = percentOff;');
  await approve(page);

  await card(page, 'bash').waitFor();
  expect(read('src/cart.js')).toContain(`0);\n${mine}\n}`);
  await approve(page);
  await reloadAt(page, async (tab) => {
    await shows(tab, 'passes.');
    await tab.getByRole('button', { name: 'Send', exact: true }).waitFor();
  });

  await button(page, /^Edited src\/cart\.js/).click();
  await page.locator('[part~="diff-added"]', { hasText: mine.trim() }).waitFor();
  await button(page, /^Ran npm test --silent Approved · Done/).click();
  await page.locator('ghost-terminal').getByText('✔ takes a percentage off').waitFor();
  await button(page, /^Agent tester/).click();
  const transcript = page.locator('ghost-subagent');
  await transcript.getByRole('button', { name: /Exit code 1/ }).click();
  const colourOf = (text: string) =>
    transcript
      .locator('ghost-terminal')
      .getByText(text)
      .first()
      .evaluate((line) => getComputedStyle(line).color);
  expect(await colourOf('✖ takes a percentage off')).not.toBe(await colourOf('✔ adds up the items'));
  expect(await transcript.getByText('[31m').count()).toBe(0);
});

test('at 360 px and by keyboard, a file is picked with @, sent as a mention and read', async () => {
  const { page, network } = await open({ width: 360, height: 700 });
  await box(page).pressSequentially('Explain @mon');
  await expect.poll(() => page.getByRole('option').allInnerTexts()).toEqual(['src/money.js']);
  await page.keyboard.press('Enter');
  await expect.poll(() => box(page).inputValue()).toBe('Explain @src/money.js ');
  await page.keyboard.press('Enter');
  await shows(page, 'has 3 lines, and exports roundToCents');
  const [{ messages }] = network.bodies.filter(Boolean).map((body) => JSON.parse(body));
  expect(messages[0].metadata.mentions).toMatchObject([{ id: 'src/money.js', type: 'file' }]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a second tab edits and approves a sub-agent's command, and the first follows and denies the edit", async () => {
  const { page, openTab } = await open();
  await button(page, 'Fix the failing test').click();
  await button(page, 'Approve').waitFor();
  const other = await openTab(page.url());
  await editArgument(other, 'command', 'echo ran >> tabs.log; exit 4');
  await approve(other);
  await card(page, 'edit_file').waitFor();
  await button(page, 'Deny').press('Enter');
  for (const tab of [page, other]) await shows(tab, 'as it was.');
  expect([read('tabs.log'), await button(other, 'Approve').count()]).toEqual(['ran\n', 0]);
  expect(read('src/cart.js')).toContain('const discount = percentOff;');
});

test('a refused message and a refused decision lose nothing, and can be sent again', async () => {
  const { page, network } = await open();
  let isRefused = true;
  await page.route('**/agent', (route) => (isRefused ? route.fulfill({ status: 401 }) : route.continue()));
  await button(page, 'Run the tests').click();
  await page.getByRole('alert').first().waitFor();
  isRefused = false;
  await button(page, 'Retry').first().click();

  await editArgument(page, 'command', 'echo ran >> refused.log');
  isRefused = true;
  await approve(page);
  await page.getByRole('alert').first().waitFor();
  await card(page, 'bash').getByText('refused.log').waitFor();
  expect(existsSync(join(project, 'refused.log'))).toBe(false);
  isRefused = false;
  await approve(page);
  await shows(page, 'passes.');
  expect([read('refused.log'), network.bodies.filter(Boolean).length]).toEqual(['ran\n', 2]);
});

test('after a lost response the command may have run, sending it again does not repeat it, and the chat goes on', async () => {
  const { page, network } = await open();
  await button(page, 'Run the tests').click();
  await editArgument(page, 'command', 'echo ran >> lost.log');
  network.loseNextResponse();
  await approve(page);
  await shows(page, 'The tool may have run.');
  await expect.poll(() => read('lost.log')).toBe('ran\n');
  await page.reload();
  await shows(page, 'The tool may have run.');
  expect(await page.getByRole('button', { name: 'Approve', exact: true }).count()).toBe(0);

  await button(page, 'Send again').press('Enter');
  await button(page, 'Send anyway').press('Enter');
  await shows(page, 'Already decided');
  await box(page).fill('Explain @lost.log');
  await button(page, 'Send').click();
  await shows(page, 'lost.log has 1 line');
  expect(read('lost.log')).toBe('ran\n');
});

test('the server answers only its own page, and its file tools stay in the project', async () => {
  const [renamed] = await once(get(`${url}/files`, { headers: { host: 'example.invalid' } }), 'response');
  const form = await fetch(`${url}/agent`, { method: 'POST', body: '{}', headers: { 'content-type': 'text/plain' } });
  expect([renamed.resume().statusCode, form.status]).toEqual([403, 400]);

  const { page } = await open();
  await box(page).fill('Explain @../console/package.json please');
  await button(page, 'Send').click();
  await shows(page, 'is outside the project.');
});
