// Follows docs/tutorial.md as it is written: its commands are run, and its code is saved under the names that it gives.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { expect as expectSoon } from 'playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { chatIn } from '../../demo/fixtures.js';
import { FENCE } from '../../docs/markdown.js';
import { chromiumOptions } from '../../support/browsers/find.mjs';
import { freePort, serve } from '../backends/support/loopback.js';
import { pack, run, useScratchFolder, write } from '../package/install.js';

const scratch = useScratchFolder();
const app = join(scratch, 'my-chat');
const steps = readFileSync('docs/tutorial.md', 'utf8').split(/^## \d\. /m);
const see = expectSoon.configure({ timeout: 60_000 });

async function follow(number) {
  const step = steps[number];
  for (const { 3: language, 4: code, index } of step.matchAll(FENCE)) {
    if (language === 'sh') await run(app, 'sh', '-ec', code.replace(/path\/to\/\S+/, await pack(scratch)));
    else write(app, { [/Save this as `(\S+)`:\s*$/.exec(step.slice(0, index))[1]]: code });
  }
}

async function startServer(env) {
  const child = spawn(process.execPath, ['server.mjs'], {
    cwd: app,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const server = { printed: '', stop: async () => void (child.kill(), await exited) };
  onTestFinished(server.stop);
  child.stdout.on('data', (data) => (server.printed += data));
  await see.poll(() => server.printed).toContain(`Open http://127.0.0.1:${env.PORT}/`);
  return server;
}

test('the tutorial leads from an empty folder to a kept, branded chat with an approval', async () => {
  const PORT = await freePort();
  const address = `http://127.0.0.1:${PORT}/`;
  const browser = await chromium.launch(chromiumOptions());
  onTestFinished(() => browser.close());
  const context = await browser.newContext();
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  const page = await context.newPage();
  const chat = chatIn(page);

  /** What a second tab shows has been stored, so a reload finds it too. */
  async function inSecondTab(check) {
    const tab = await context.newPage();
    await tab.goto(address);
    await check(chatIn(tab));
    await tab.close();
  }

  mkdirSync(app);
  await follow(1);
  await follow(2);
  let server = await startServer({ PORT });

  await follow(3);
  await page.goto(address);
  await chat.send('Hello');
  await see(chat.transcript.getByRole('blockquote')).toHaveText('Hello');
  await see(chat.transcript.locator('strong')).toHaveText('scripted');

  await follow(4);
  await page.reload();
  await chat.send('Keep me');
  await see(chat.transcript.getByRole('blockquote')).toHaveText('Keep me');
  await see(chat.button('Send')).toBeVisible();
  await inSecondTab(({ transcript }) => see(transcript.getByRole('blockquote')).toHaveText('Keep me'));
  await page.reload();
  await see(chat.transcript.getByRole('blockquote')).toHaveText('Keep me');
  await see(chat.row('Keep me')).toBeVisible();

  await follow(5);
  await page.reload();
  await see(page.getByText('Fern', { exact: true })).toBeVisible();
  await see(page.locator('[part~=bubble]')).toHaveCSS('background-color', 'rgb(223, 243, 238)');
  await chat.button('New chat').click();
  await see(page.getByText('What can Fern do for you?')).toBeVisible();

  await follow(6);
  await server.stop();
  server = await startServer({ PORT });
  await chat.button('Refund order 1042').click();
  await see(chat.transcript.getByRole('group')).toContainText('1042');
  await see(chat.button('Send')).toBeVisible();
  await inSecondTab(({ button }) => see(button('Approve')).toBeEnabled());
  await page.reload();
  await see(chat.button('Approve')).toHaveCSS('background-color', 'rgb(11, 114, 97)');
  expect(server.printed).not.toContain('Refunded');
  const decision = page.waitForRequest('**/api/chat');
  await chat.button('Approve').click();
  await see(chat.transcript).toContainText('The refund is on its way.');
  const repeat = await page.request.post(`${address}api/chat`, { data: (await decision).postDataJSON() });
  expect(repeat.status()).toBe(409);
  await see.poll(() => server.printed.match(/Refunded.*/g)).toEqual(['Refunded order 1042']);

  await follow(7);
  await server.stop();
  const model = await serve(async (request) => {
    const content = `I am ${(await request.json()).model}, for ${request.headers.get('authorization')}.`;
    const chunk = { choices: [{ index: 0, delta: { content }, finish_reason: 'stop' }] };
    return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`, {
      headers: { 'content-type': 'text/event-stream' },
    });
  });
  onTestFinished(model.close);
  await startServer({ PORT, MODEL_BASE_URL: `${model.url}/v1`, MODEL_NAME: 'tiny', MODEL_API_KEY: 'test-key' });
  await chat.send('Who are you?');
  await see(chat.transcript).toContainText('I am tiny, for Bearer test-key.');
  expect(errors).toEqual([]);
});
