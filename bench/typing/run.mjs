// node bench/typing/run.mjs [--source]
// Types into an open menu in Chromium while a reply streams. Run `npm run build` first, or pass `--source`.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { sourceAlias } from '../../scripts/source-alias.mjs';
import { builtPackage } from '../lib/built-package.mjs';
import { chromiumOptions } from '../../test/support/browsers/find.mjs';

const root = import.meta.dirname;
const outDir = join(root, '../../node_modules/.cache/ghost/typing-bench');
const { values: args } = parseArgs({ options: { source: { type: 'boolean' } } });

const FRAME_MS = 1000 / 60;
const COUNTS = [10, 1000, 10_000];
const QUERIES = ['src/plums/r', 'north-1', 'zoe', 'little/a-9'];

/** The main thread's CPU time from one frame to the next, for each frame that had a key in it. The stream's work is included. */
function keyFrames({ traceEvents }) {
  const { pid, tid } = traceEvents.find(({ name }) => name === 'TimeStamp');
  const events = traceEvents.filter((event) => event.pid === pid && event.tid === tid && event.tts);
  events.sort((a, b) => a.ts - b.ts);
  const frames = [];
  let [start, hadKey] = [undefined, false];
  for (const { name, tts, args } of events) {
    hadKey ||= name === 'EventDispatch' && args.data.type === 'input';
    if (name !== 'TimeStamp') continue;
    if (hadKey && start) frames.push((tts - start) / 1000);
    [start, hadKey] = [tts, false];
  }
  return frames;
}

async function measure(browser, url, count) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(url);
  await page.evaluate(`start(${count})`);
  await page.locator('textarea[aria-haspopup]').waitFor();
  await page.locator('[part="paragraph"]').nth(1).waitFor();
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  for (const query of QUERIES) {
    for (const key of ['@', ...query, ...Array(query.length).fill('Backspace'), 'Enter']) {
      await page.keyboard.press(key);
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
    }
  }
  const [opening, ...frames] = keyFrames(JSON.parse(await browser.stopTracing()));
  const picked = await page.locator('.marks [part="mention"]').count();
  if (picked !== QUERIES.length) throw new Error(`${picked} of ${QUERIES.length} mentions were picked.`);
  await page.close();
  frames.sort((a, b) => a - b);
  const at = (share) => +frames[Math.ceil(share * frames.length) - 1].toFixed(1);
  return { keys: frames.length, median: at(0.5), p95: at(0.95), worst: at(1), firstOpening: +opening.toFixed(1) };
}

const config = { root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true } };
await build({ ...config, plugins: [builtPackage], resolve: { alias: args.source ? sourceAlias : [] } });
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(chromiumOptions());

const results = {};
try {
  for (const count of COUNTS) results[`${count} items`] = await measure(browser, server.resolvedUrls.local[0], count);
} finally {
  await browser.close();
  await server.close();
}
console.log("The main thread's CPU time for a frame with a key in it, in ms.");
console.table(results);
process.exitCode = Object.values(results).some(({ p95 }) => p95 > FRAME_MS) ? 1 : 0;
