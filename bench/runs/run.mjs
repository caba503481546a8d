// node bench/runs/run.mjs
// Plays the steps of a long agent run in Chromium.
import { checkTargets, cpuClockOf, openStage, traceFrames } from '../lib/stage.mjs';

const [SHORT, LONG] = [200, 2000];
const PLAYED_STEPS = 40;
/** The most that an update may cost in the long run, as a multiple of its cost in the short one. */
const FLAT = 1.5;
const FRAME_LIMIT_MS = 50;

const stage = await openStage(import.meta.dirname);

async function measure(steps, isOneMessage) {
  const page = await stage.newPage();
  const busy = await cpuClockOf(page);
  const longestFrame = async (script) => Math.max(...(await traceFrames(page, script)).times);

  async function cpuForUpdate() {
    const before = await busy();
    const updates = await page.evaluate(`play(${PLAYED_STEPS})`);
    const cpu = (await busy()) - before;
    await page.waitForFunction('showsLastStep()');
    return cpu / updates;
  }

  await page.evaluate(`start(${steps}, ${isOneMessage})`);
  const playFrame = await longestFrame('play(20)');
  const update = await cpuForUpdate();
  const openFrame = await longestFrame('toggle().then(() => play(5))');
  const openUpdate = await cpuForUpdate();
  const showAllFrame = await longestFrame('showAll()');
  await page.close();
  const result = { update, openUpdate, playFrame, openFrame, showAllFrame };
  return Object.fromEntries(Object.entries(result).map(([name, ms]) => [name, +ms.toFixed(2)]));
}

const results = {};
const targets = [];
for (const cut of ['one message', 'many messages']) {
  for (const steps of [SHORT, LONG]) results[`${steps} steps in ${cut}`] = await measure(steps, cut === 'one message');
  const [short, long] = [SHORT, LONG].map((steps) => results[`${steps} steps in ${cut}`]);
  targets.push(
    [`An update at ${LONG} steps over ${SHORT}, in ${cut}`, long.update / short.update, FLAT],
    ['The same with the run open', long.openUpdate / short.openUpdate, FLAT],
    ['The longest frame', Math.max(long.playFrame, long.openFrame, long.showAllFrame), FRAME_LIMIT_MS],
  );
}
await stage.close();

console.log(
  "The main thread's CPU time in ms: for one update, and for the longest frame of playing, opening and showing all.",
);
console.table(results);
checkTargets(targets);
