// node bench/panel/run.mjs
// Streams an artifact into an open panel in Chromium, at one and ten times the size.
import { join } from 'node:path';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { sourceAlias } from '../../scripts/source-alias.mjs';
import { chromiumOptions } from '../../test/support/browsers/find.mjs';

const SIZES = [20_000, 200_000];
const LARGEST_RATIO = 1.5;

const root = import.meta.dirname;
const outDir = join(root, '../../node_modules/.cache/ghost/panel-bench');
const config = { root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true } };
await build({ ...config, resolve: { alias: sourceAlias } });
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(chromiumOptions());

async function open() {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

/** The main thread's CPU time for one token, in ms. */
async function measure(kind, size) {
  const page = await open();
  await page.evaluate(`prepare(${JSON.stringify(kind)}, ${size})`);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const cpuSeconds = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  const before = await cpuSeconds();
  const tokens = await page.evaluate('play()');
  const time = (1000 * ((await cpuSeconds()) - before)) / tokens;
  await page.close();
  return +time.toFixed(2);
}

const results = {};
for (const kind of await (await open()).evaluate('kinds')) {
  const [small, large] = [await measure(kind, SIZES[0]), await measure(kind, SIZES[1])];
  results[kind] = { [SIZES[0]]: small, [SIZES[1]]: large, ratio: +(large / small).toFixed(2) };
}
await browser.close();
await server.close();

console.log(
  `Main thread CPU time for a token, in ms, by characters. The target is a ratio of at most ${LARGEST_RATIO}.`,
);
console.table(results);
process.exitCode = Object.values(results).some(({ ratio }) => ratio > LARGEST_RATIO) ? 1 : 0;
