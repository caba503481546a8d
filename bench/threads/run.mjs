// node bench/threads/run.mjs [--runs 5]
// Times <ghost-app> in Chromium over an empty and a full IndexedDB, and a stream with and without saving. Run `npm run build` first.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { chromiumOptions } from '../../test/support/browsers/find.mjs';
import { checkTargets, cpuClockOf, median } from '../lib/stage.mjs';

const root = join(import.meta.dirname, '../..');
const { values: args } = parseArgs({ options: { runs: { type: 'string', default: '5' } } });
const DELTAS = 600;

async function reply(request, response) {
  await once(request.resume(), 'end');
  const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send({ type: 'start' });
  send({ type: 'text-start', id: 'text' });
  for (let index = 0; index < DELTAS; index++) {
    send({ type: 'text-delta', id: 'text', delta: index % 60 < 59 ? 'plums ' : 'ripen.\n\n' });
    if (index % 2) await sleep(4);
  }
  send({ type: 'text-end', id: 'text' });
  send({ type: 'finish' });
  response.end();
}

/** The query gives the tag's attributes. Without one, the page is for filling the database. */
function pageFor({ searchParams }) {
  if (!searchParams.size)
    return `<script type="importmap">{"imports":{"idb":"/node_modules/idb/build/index.js"}}</script>`;
  const attributes = [...searchParams].map(([name, value]) => `${name}="${value}"`).join(' ');
  return `<!doctype html><body style="margin:0;height:100vh"><script type="module" src="/dist/cdn/ghost.js"></script>
    <ghost-ai-sdk src="/chat" ${attributes}><ghost-app></ghost-app></ghost-ai-sdk>
    <script type="module" src="/bench/threads/page.js"></script>`;
}

const server = createServer(async (request, response) => {
  const url = new URL(request.url, 'http://localhost');
  if (url.pathname === '/chat') return reply(request, response);
  if (url.pathname === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(pageFor(url));
  const code = await readFile(join(root, url.pathname)).catch(() => undefined);
  response.writeHead(code ? 200 : 404, { 'content-type': 'text/javascript' }).end(code);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch(chromiumOptions());
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });

async function inPage(query, use) {
  const page = await context.newPage();
  await page.goto(`${origin}/?${new URLSearchParams(query)}`);
  return use(page).finally(() => page.close());
}

const show = (query) => inPage(query, (page) => page.evaluate('shown'));

/** The main thread's CPU time for one reply. A thread that is not stored is given the same messages. */
function stream(query, length) {
  return inPage(query, async (page) => {
    await page.evaluate(`prepare(${length})`);
    const busy = await cpuClockOf(page);
    const before = await busy();
    await page.evaluate('play()');
    return (await busy()) - before;
  });
}

await inPage({}, (page) => page.evaluate(`import('/bench/threads/fill.js').then(({ fill }) => fill('full'))`));
const CASES = {
  'show, empty': () => show({ persist: 'empty', 'thread-id': 'none' }),
  'show, 2,000 threads': () => show({ persist: 'full', 'thread-id': 'thread-1' }),
  'show, the 10,000 messages': () => show({ persist: 'full', 'thread-id': 'long' }),
  'stream, short': () => stream({ 'thread-id': 'thread-2' }, 10),
  'stream, short, saved': () => stream({ persist: 'full', 'thread-id': 'thread-2' }, 10),
  'stream, long': () => stream({ 'thread-id': 'long' }, 10_000),
  'stream, long, saved': () => stream({ persist: 'full', 'thread-id': 'long' }, 10_000),
};
const samples = Object.fromEntries(Object.keys(CASES).map((name) => [name, []]));
for (let run = 0; run < Number(args.runs); run++)
  for (const [name, measure] of Object.entries(CASES)) samples[name].push(await measure());
await browser.close();
server.close();

const figure = (name) => Math.round(median(samples[name]));
console.log(`Medians of ${args.runs} runs, in ms. Showing is timed from the navigation, and a stream in CPU time.`);
console.table(Object.fromEntries(Object.keys(CASES).map((name) => [name, figure(name)])));
const TARGETS = [
  ['show, 2,000 threads', 'show, empty', 2],
  ['show, the 10,000 messages', 'show, empty', 2],
  ['stream, short, saved', 'stream, short', 1.1],
  ['stream, long, saved', 'stream, long', 1.1],
].map(([name, base, limit]) => [`"${name}" over "${base}"`, figure(name) / figure(base), limit]);
checkTargets(TARGETS);
