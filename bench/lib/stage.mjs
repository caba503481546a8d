// Builds a benchmark's page from the source, serves it to Chromium, and reads the main thread's CPU time.
// Unlike the clock, that does not grow when the machine is busy.
import { basename, join } from 'node:path';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { sourceAlias } from '../../scripts/source-alias.mjs';
import { chromiumOptions } from '../../test/support/browsers/find.mjs';

/** Runs the `page.js` of `folder` in an empty page, and answers `/chat` with `reply`. Names are kept, so that a profile can be read. */
export async function openStage(folder, reply) {
  const root = import.meta.dirname;
  const outDir = join(root, '../../node_modules/.cache/ghost', `${basename(folder)}-bench`);
  const config = { root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true, minify: false } };
  const page = { find: '@page', replacement: join(folder, 'page.js') };
  await build({ ...config, resolve: { alias: [page, ...sourceAlias] } });
  const route = { name: 'chat', configurePreviewServer: ({ middlewares }) => void middlewares.use('/chat', reply) };
  const server = await preview({ ...config, plugins: [reply && route], preview: { host: '127.0.0.1', port: 0 } });
  const browser = await chromium.launch(chromiumOptions());
  return {
    async newPage() {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      page.on('pageerror', (error) => console.error(error));
      await page.goto(server.resolvedUrls.local[0]);
      return page;
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/** Makes a function that gives the page's CPU time so far, in ms. */
export async function cpuClockOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  };
}

/** Runs a script in the page. Gives its result, and the CPU time between each two frames meanwhile, in ms. */
export async function traceFrames(page, script) {
  const browser = page.context().browser();
  const frame = 'await new Promise(requestAnimationFrame)';
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  const result = await page.evaluate(
    `(async () => { ${frame}; const result = await ${script}; ${frame}; return result; })()`,
  );
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const starts = traceEvents.filter(({ name, tts }) => name === 'FireAnimationFrame' && tts).map(({ tts }) => tts);
  starts.sort((a, b) => a - b);
  return { result, times: starts.slice(1).map((start, index) => (start - starts[index]) / 1000) };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Prints each target, which is a name, a value and its limit. The process fails if one is missed. */
export function checkTargets(targets) {
  for (const [name, value, limit] of targets)
    console.log(`${name}: ${+value.toFixed(2)} (at most ${limit})${value > limit ? ' MISSED' : ''}`);
  process.exitCode = targets.some(([, value, limit]) => value > limit) ? 1 : 0;
}
