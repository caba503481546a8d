// node bench/bursts/run.mjs [--runs 5] [--only NAME]
// Plays bursts of deltas from an HTTP server through <ghost-ai-sdk> in Chromium.
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { checkTargets, cpuClockOf, median, openStage, traceFrames } from '../lib/stage.mjs';

const { values: args } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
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

const stage = await openStage(import.meta.dirname, reply);

/** Each run has a page of its own, so its code is as cold as a reader's. */
async function measure(name) {
  const page = await stage.newPage();
  await page.evaluate('ready.then?.(() => {})');
  const busy = await cpuClockOf(page);
  const before = await busy();
  const { result, times } = await traceFrames(page, `play(${JSON.stringify(name)})`);
  const cpu = (await busy()) - before;
  await page.close();
  if (result.length !== SCENES[name].length) throw new Error(`${name} showed ${result.length} characters.`);
  return { ...result, cpu, frameCpu: Math.max(...times) };
}

const results = {};
for (const name of Object.keys(SCENES).filter((name) => name.includes(args.only))) {
  const runs = [];
  while (runs.length < Number(args.runs)) runs.push(await measure(name));
  const all = (key) => runs.map((run) => Math.round(run[key]));
  const medians = ['cpu', 'wall', 'frameCpu', 'longestGap'].map((key) => [key, median(all(key))]);
  results[name] = { ...Object.fromEntries(medians), worstGap: Math.max(...all('longestGap')) };
}
await stage.close();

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
checkTargets(TARGETS);
