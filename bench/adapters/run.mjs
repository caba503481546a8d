// Prints Ghost's own time for one token through each adapter. Name adapters as arguments to run only those.
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const SIZES = [200, 2_000, 20_000];
const TARGET = { size: 2_000, ms: 0.2 };

// AG-UI's client copies and freezes the thread for each event unless it runs in production.
process.env.NODE_ENV = 'production';
const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const outfile = pathOf('../../node_modules/.cache/ghost/adapter-bench.mjs');
mkdirSync(pathOf('../../node_modules/.cache/ghost'), { recursive: true });
await build({ entryPoints: [pathOf('cases.mjs')], outfile, bundle: true, format: 'esm', packages: 'external' });
const { cases } = await import(outfile);

/** A case calls `start` when its SDK hands a token to Ghost. The clock stops once a subscriber has the snapshot. */
async function measure(open, size) {
  // Some SDKs take many milliseconds for a token in the longest thread. By then the code is warm.
  const [warmUp, timed] = size > TARGET.size ? [5, 25] : [100, 100];
  const total = warmUp + timed;
  const times = [];
  let startedAt;
  let projected = 0;
  let wake = () => {};
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  const words = () => (runtime.getSnapshot().messages.at(-1)?.parts[0]?.text?.length ?? 0) / 'word '.length;

  /** Each token is sent once the one before it shows, so that no SDK can join two. */
  async function* tokens(make) {
    for (let sent = 1; sent <= total; sent++) {
      await new Promise((resolve) => setImmediate(resolve));
      if (sent === warmUp + 1) times.length = projected = 0;
      yield make('word ');
      while (words() < sent) await new Promise((resolve) => (wake = resolve));
    }
    finish();
    await new Promise(() => {});
  }

  const start = () => void (startedAt = performance.now());
  const runtime = await open({ size, tokens, start, options: { mapAuthor: () => void projected++ } });
  runtime.subscribe(() => {
    runtime.getSnapshot();
    if (startedAt) times.push(performance.now() - startedAt);
    startedAt = undefined;
    wake();
  });
  await finished;
  const shown = runtime.getSnapshot().messages.length;
  // Disposing ends the run, which projects its messages once more.
  const perToken = projected / timed;
  runtime.dispose();
  if (shown < size || times.length < timed) throw new Error(`Got ${shown} messages and ${times.length} timings.`);
  // The median of a synchronous stretch is CPU time: it leaves out the moments when another process had the core.
  return { ms: times.sort((a, b) => a - b)[times.length >> 1], perToken };
}

const row = (name, cells) => console.log(name.padEnd(14) + cells.map((cell) => String(cell).padStart(10)).join(''));
console.log(`Median ms per token beyond the SDK, by messages in the thread. Target: ${TARGET.ms} at ${TARGET.size}.`);
row('adapter', [...SIZES, 'projected']);
let missed = false;
for (const name of process.argv[2] ? process.argv.slice(2) : Object.keys(cases)) {
  const results = [];
  for (const size of SIZES) results.push(await measure(cases[name], size));
  const perToken = Math.max(...results.map(({ perToken }) => perToken));
  const met = perToken === 1 && results[SIZES.indexOf(TARGET.size)].ms <= TARGET.ms;
  missed ||= !met;
  row(name, [...results.map(({ ms }) => ms.toFixed(3)), perToken, met ? '' : 'MISSED']);
}
process.exit(missed ? 1 : 0);
