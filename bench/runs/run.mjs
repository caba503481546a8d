// node bench/runs/run.mjs [--source]
// Plays the steps of a long agent run in Chromium. Run `npm run build` first, or pass `--source`.
import { join } from 'node:path';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { sourceAlias } from '../../scripts/source-alias.mjs';
import { builtPackage } from '../lib/built-package.mjs';
import { chromiumOptions } from '../../test/support/browsers/find.mjs';

const root = import.meta.dirname;
const outDir = join(root, '../../node_modules/.cache/ghost/runs-bench');
const [SHORT, LONG] = [200, 2000];
const PLAYED_STEPS = 40;
/** The most that an update may cost in the long run, as a multiple of its cost in the short one. */
const FLAT = 1.5;
const FRAME_LIMIT_MS = 50;

/** The most CPU time that the main thread spent between two frames. Unlike a gap, it does not grow when the machine is busy. */
function longestFrameCpu({ traceEvents }) {
  const starts = traceEvents.filter(({ name, tts }) => name === 'FireAnimationFrame' && tts).map(({ tts }) => tts);
  starts.sort((a, b) => a - b);
  return Math.max(...starts.slice(1).map((start, index) => start - starts[index])) / 1000;
}

async function measure(browser, url, steps, isOneMessage) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(url);
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    1000 * (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;

  async function cpuForUpdate() {
    const before = await busy();
    const updates = await page.evaluate(`play(${PLAYED_STEPS})`);
    const cpu = (await busy()) - before;
    await page.waitForFunction('showsLastStep()');
    return cpu / updates;
  }

  async function longestFrame(script) {
    await browser.startTracing(page, { categories: ['devtools.timeline'] });
    await page.evaluate(`new Promise(requestAnimationFrame).then(async () => { ${script} })`);
    return longestFrameCpu(JSON.parse(await browser.stopTracing()));
  }

  await page.evaluate(`start(${steps}, ${isOneMessage})`);
  const playFrame = await longestFrame('await play(20)');
  const update = await cpuForUpdate();
  const openFrame = await longestFrame('await toggle(); await play(5)');
  const openUpdate = await cpuForUpdate();
  const showAllFrame = await longestFrame('await showAll()');
  await page.close();
  const result = { update, openUpdate, playFrame, openFrame, showAllFrame };
  return Object.fromEntries(Object.entries(result).map(([name, ms]) => [name, +ms.toFixed(2)]));
}

const config = { root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true } };
const alias = process.argv.includes('--source') ? sourceAlias : [];
await build({ ...config, plugins: [builtPackage], resolve: { alias } });
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(chromiumOptions());

const results = {};
const targets = [];
for (const cut of ['one message', 'many messages']) {
  for (const steps of [SHORT, LONG])
    results[`${steps} steps in ${cut}`] = await measure(
      browser,
      server.resolvedUrls.local[0],
      steps,
      cut === 'one message',
    );
  const [short, long] = [SHORT, LONG].map((steps) => results[`${steps} steps in ${cut}`]);
  targets.push(
    [`An update at ${LONG} steps over ${SHORT}, in ${cut}`, long.update / short.update, FLAT],
    ['The same with the run open', long.openUpdate / short.openUpdate, FLAT],
    ['The longest frame', Math.max(long.playFrame, long.openFrame, long.showAllFrame), FRAME_LIMIT_MS],
  );
}
await browser.close();
await server.close();

console.log(
  "The main thread's CPU time in ms: for one update, and for the longest frame of playing, opening and showing all.",
);
console.table(results);
for (const [name, value, limit] of targets)
  console.log(`${name}: ${+value.toFixed(1)} (at most ${limit})${value > limit ? ' MISSED' : ''}`);
process.exitCode = targets.some(([, value, limit]) => value > limit) ? 1 : 0;
