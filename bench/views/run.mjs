// node bench/views/run.mjs [--only NAME]
// Gives <ghost-terminal> and <ghost-diff> huge inputs in Chromium, at once and as a stream.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { sourceAlias } from '../../scripts/source-alias.mjs';
import { chromiumOptions } from '../../test/support/browsers/find.mjs';

const root = import.meta.dirname;
const outDir = join(root, '../../node_modules/.cache/ghost/views-bench');
const { values: args } = parseArgs({ options: { only: { type: 'string', default: '' } } });

/** The main thread's CPU time between each two frames, in ms. Unlike a gap, it does not grow when the machine is busy. */
function frameTimes({ traceEvents }) {
  const starts = traceEvents.filter(({ name, tts }) => name === 'FireAnimationFrame' && tts).map(({ tts }) => tts);
  starts.sort((a, b) => a - b);
  return starts.slice(1).map((start, index) => (start - starts[index]) / 1000);
}

async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(url);
  return page;
}

/** Each scene has a page of its own, so its code is as cold as a reader's. */
async function measure(browser, url, name) {
  const page = await open(browser, url);
  await page.evaluate(`prepare(${JSON.stringify(name)})`);
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  const frame = 'await new Promise(requestAnimationFrame)';
  const updates = await page.evaluate(
    `(async () => { ${frame}; const count = await play(); ${frame}; return count; })()`,
  );
  const times = frameTimes(JSON.parse(await browser.stopTracing()));
  await page.close();
  const cpu = times.reduce((sum, time) => sum + time, 0);
  return { cpuPerUpdate: +(cpu / updates).toFixed(1), longestFrame: Math.round(Math.max(...times)) };
}

const config = { root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true } };
await build({ ...config, resolve: { alias: sourceAlias } });
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(chromiumOptions());
const [url] = server.resolvedUrls.local;

const names = await (await open(browser, url)).evaluate('Object.keys(scenes)');
const results = {};
for (const name of names.filter((name) => name.includes(args.only))) results[name] = await measure(browser, url, name);
await browser.close();
await server.close();

console.log('Main thread CPU time, in ms.');
console.table(results);
const ratio = (larger, smaller) => results[larger]?.cpuPerUpdate / results[smaller]?.cpuPerUpdate;
const TARGETS = [
  ['Terminal update, 5 MB over 0.5 MB', ratio('terminal, streaming at 5 MB', 'terminal, streaming at 0.5 MB'), 1.5],
  [
    'Diff update, 10,000 over 1,000 lines',
    ratio('diff, streaming at 10,000 lines', 'diff, streaming at 1,000 lines'),
    1.5,
  ],
  ['Longest frame', Math.max(...Object.values(results).map(({ longestFrame }) => longestFrame)), 50],
].filter(([, value]) => Number.isFinite(value));
for (const [name, value, limit] of TARGETS)
  console.log(`${name}: ${+value.toFixed(1)} (at most ${limit})${value > limit ? ' MISSED' : ''}`);
process.exitCode = TARGETS.some(([, value, limit]) => value > limit) ? 1 : 0;
