// node bench/typing/run.mjs
// Types into an open menu in Chromium while a reply streams.
import { checkTargets, openStage } from '../lib/stage.mjs';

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

const stage = await openStage(import.meta.dirname);

async function measure(count) {
  const page = await stage.newPage();
  const browser = page.context().browser();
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

const results = {};
try {
  for (const count of COUNTS) results[`${count} items`] = await measure(count);
} finally {
  await stage.close();
}
console.log("The main thread's CPU time for a frame with a key in it, in ms.");
console.table(results);
checkTargets(Object.entries(results).map(([name, { p95 }]) => [`The p95 with ${name}`, p95, +FRAME_MS.toFixed(1)]));
