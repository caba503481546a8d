// node bench/bursts/run.mjs [--runs 5] [--only NAME] [--source]
// Plays bursts of deltas from an HTTP server through <ghost-ai-sdk> in Chromium. Run `npm run build` first, or pass `--source`.
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { sourceAlias } from '../../scripts/source-alias.mjs';
import { builtPackage } from '../lib/built-package.mjs';
import { chromiumOptions } from '../../test/support/browsers/find.mjs';

const root = import.meta.dirname;
const outDir = join(root, '../../node_modules/.cache/ghost/bursts-bench');
const { values: args } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
    source: { type: 'boolean' },
  },
});

const DELTA_BYTES = 20;
const WORDS = 'Plums ripen late in the north so pick them when they give a little'.split(' ');

/** The arguments of one call that writes a file. */
function toolInput(kB) {
  const line = 'const total = items.reduce(add, 0);\n';
  const content = line.repeat(Math.ceil((kB * 1000) / (JSON.stringify(line).length - 2)));
  const input = { path: 'total.js', content };
  const call = { toolCallId: 'call', toolName: 'write' };
  const deltas = JSON.stringify(input).match(new RegExp(`.{1,${DELTA_BYTES}}`, 'g'));
  return {
    length: content.length,
    chunks: [
      { type: 'tool-input-start', ...call },
      ...deltas.map((inputTextDelta) => ({ type: 'tool-input-delta', toolCallId: 'call', inputTextDelta })),
      { type: 'tool-input-available', ...call, input },
      { type: 'tool-output-available', toolCallId: 'call', output: 'Written.' },
    ],
  };
}

/** One word to a delta, in paragraphs of sixty. */
function text(count) {
  const deltas = Array.from(
    { length: count },
    (_, index) => WORDS[index % WORDS.length] + (index % 60 < 59 ? ' ' : '.\n\n'),
  );
  return {
    length: deltas.join('').length,
    chunks: [
      { type: 'text-start', id: 'text' },
      ...deltas.map((delta) => ({ type: 'text-delta', id: 'text', delta })),
      { type: 'text-end', id: 'text' },
    ],
  };
}

/** A paced scene sends ten deltas at a time, with a millisecond between, so that they do not arrive together. */
const SCENES = {
  'tool 20 kB': toolInput(20),
  'tool 200 kB': toolInput(200),
  'tool 2 MB': toolInput(2000),
  'paced tool 20 kB': { ...toolInput(20), paced: true },
  'paced tool 200 kB': { ...toolInput(200), paced: true },
  'text 50,000': text(50_000),
};

async function reply(request, response) {
  const { messages } = await json(request);
  const { chunks, paced } = SCENES[messages.at(-1).parts[0].text];
  const events = [{ type: 'start' }, ...chunks, { type: 'finish' }].map(
    (chunk) => `data: ${JSON.stringify(chunk)}\n\n`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-transform' });
  while (paced && events.length) {
    response.write(events.splice(0, 10).join(''));
    await sleep(1);
  }
  response.end(events.join(''));
}

/** The most CPU time that the main thread spent between two frames. Unlike a gap, it does not grow when the machine is busy. */
function longestFrameCpu({ traceEvents }) {
  const starts = traceEvents.filter(({ name, tts }) => name === 'FireAnimationFrame' && tts).map(({ tts }) => tts);
  starts.sort((a, b) => a - b);
  return Math.max(...starts.slice(1).map((start, index) => start - starts[index])) / 1000;
}

/** Each run has a page of its own, so its code is as cold as a reader's. */
async function measure(browser, url, name) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(url);
  await page.evaluate('ready.then?.(() => {})');
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    1000 * (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  const before = await busy();
  const result = await page.evaluate(`play(${JSON.stringify(name)})`);
  const cpu = (await busy()) - before;
  const trace = JSON.parse(await browser.stopTracing());
  await page.close();
  if (result.length !== SCENES[name].length) throw new Error(`${name} showed ${result.length} characters.`);
  return { ...result, cpu, frameCpu: longestFrameCpu(trace) };
}

const chatRoute = {
  name: 'chat-route',
  configurePreviewServer: ({ middlewares }) => void middlewares.use('/chat', reply),
};
const config = { root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true } };
await build({ ...config, plugins: [builtPackage], resolve: { alias: args.source ? sourceAlias : [] } });
const server = await preview({ ...config, plugins: [chatRoute], preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(chromiumOptions());

const results = {};
for (const name of Object.keys(SCENES).filter((name) => name.includes(args.only))) {
  const runs = [];
  while (runs.length < Number(args.runs)) runs.push(await measure(browser, server.resolvedUrls.local[0], name));
  const sorted = (key) => runs.map((run) => Math.round(run[key])).sort((a, b) => a - b);
  const median = (key) => sorted(key)[runs.length >> 1];
  results[name] = {
    cpu: median('cpu'),
    wall: median('wall'),
    frameCpu: median('frameCpu'),
    longestGap: median('longestGap'),
    worstGap: sorted('longestGap').at(-1),
  };
}
await browser.close();
await server.close();

console.log(
  `Medians of ${args.runs} runs, in ms. cpu is the main thread's, frameCpu its most for one frame, and worstGap the longest in any run.`,
);
console.table(results);
const ratio = (larger, smaller) => results[larger]?.cpu / results[smaller]?.cpu;
const TARGETS = [
  ['CPU for 200 kB of tool input', results['tool 200 kB']?.cpu, 1500],
  ['CPU for 200 kB over 20 kB', ratio('tool 200 kB', 'tool 20 kB'), 10],
  ['CPU for 2 MB over 200 kB', ratio('tool 2 MB', 'tool 200 kB'), 10],
  ['CPU for 200 kB, paced', results['paced tool 200 kB']?.cpu, 1500],
  ['CPU for 200 kB over 20 kB, paced', ratio('paced tool 200 kB', 'paced tool 20 kB'), 10],
  ['Worst frame gap in 50,000 text deltas', results['text 50,000']?.worstGap, 100],
].filter(([, value]) => Number.isFinite(value));
for (const [name, value, limit] of TARGETS)
  console.log(`${name}: ${+value.toFixed(1)} (at most ${limit})${value > limit ? ' MISSED' : ''}`);
process.exitCode = TARGETS.some(([, value, limit]) => value > limit) ? 1 : 0;
