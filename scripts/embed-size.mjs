// Fails when Chromium fetches too much for the README's embed. Run `npm run build` first. `--files` lists the downloads.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createUIMessageStream, pipeUIMessageStreamToResponse } from 'ai';
import { chromium } from 'playwright';
import { chromiumOptions } from '../test/support/browsers/find.mjs';
import { root } from './build/entries.mjs';
import { kB, report, weigh } from './build/weight.mjs';

const LIMIT = 185_000;
const REPLIES = ['Hello, how can I help?', 'Like this:\n\n```js\nconst answer = 42;\n```'];

const downloads = [];
const server = createServer(({ url }, response) => {
  const answer = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
  if (url === '/')
    return answer('text/html', `<!doctype html>${readFileSync(join(root, 'test/docs/examples/app.html'))}`);
  if (url === '/api/chat') return pipeUIMessageStreamToResponse({ response, stream: streamOf(REPLIES.shift()) });
  if (!url.startsWith('/ghost/')) return response.writeHead(404).end();
  const code = readFileSync(join(root, 'dist/cdn', url.slice('/ghost/'.length)));
  downloads.push({ url, size: weigh(code) });
  answer('text/javascript', code);
});

function streamOf(text) {
  return createUIMessageStream({
    execute({ writer }) {
      writer.write({ type: 'text-start', id: 'text' });
      for (const delta of text.split(/(?<= )/)) writer.write({ type: 'text-delta', id: 'text', delta });
      writer.write({ type: 'text-end', id: 'text' });
    },
  });
}

/** The weight of the downloads since the last call, once a second has passed without one. */
async function takeDownloads() {
  for (let count; count !== downloads.length; await delay(1000)) count = downloads.length;
  const files = downloads.splice(0);
  if (process.argv.includes('--files')) for (const { url, size } of files) console.log(`     ${kB(size)}  ${url}`);
  return files.reduce((sum, { size }) => sum + size, 0);
}

/** Runs in the page: holds back what the kit fetches when the page is idle, until `becomeIdle` is called. */
function holdIdleWork() {
  const { requestIdleCallback } = globalThis;
  const held = [];
  globalThis.requestIdleCallback = (callback) => held.push(callback);
  globalThis.becomeIdle = () => {
    globalThis.requestIdleCallback = requestIdleCallback;
    for (const callback of held) callback();
  };
}

await once(server.listen(0, '127.0.0.1'), 'listening');
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage();
  const box = page.getByRole('textbox', { name: 'Message' });
  const send = (text) => box.fill(text).then(() => box.press('Enter'));
  await page.addInitScript(holdIdleWork);
  await page.goto(`http://127.0.0.1:${server.address().port}`);

  await send('Greetings');
  await page.locator('ghost-message', { hasText: 'how can I help?' }).getByRole('button', { name: 'Retry' }).waitFor();
  await page.locator('ghost-thread-list').getByText('Greetings').waitFor();
  report("The README's embed, up to the end of a first reply in plain words", await takeDownloads(), LIMIT);

  await page.evaluate('becomeIdle()');
  console.log(`   + ${kB(await takeDownloads())} when the page is idle`);

  await send('Show me code');
  await page.locator('ghost-message pre', { hasText: '42' }).waitFor();
  console.log(`   + ${kB(await takeDownloads())} for a reply with code, after that`);
} finally {
  await browser.close();
  server.close();
}
