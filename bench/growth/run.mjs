// node bench/growth/run.mjs [--features] [--only PATTERN] [--rounds 5]
// Plays the same updates in Chromium at one and ten times the size, and fails if the larger costs over 1.3 times as much.
// `--features` plays what stands around a reply instead. That has no target, since more of it is often more to draw.
import { parseArgs } from 'node:util';
import { checkTargets, cpuClockOf, openStage } from '../lib/stage.mjs';

const LARGEST_RATIO = 1.3;

const { values: args } = parseArgs({
  options: {
    features: { type: 'boolean' },
    only: { type: 'string', default: '' },
    rounds: { type: 'string', default: '5' },
  },
});
const stage = await openStage(import.meta.dirname);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The two sizes take turns in one page, so that they meet the same compiled code and the same pace of the machine. */
async function measure(name) {
  const page = await stage.newPage();
  const cpuTime = await cpuClockOf(page);
  async function costOfUpdate(scale) {
    await page.evaluate(`prepare(${JSON.stringify(name)}, ${scale})`);
    await page.requestGC();
    const before = await cpuTime();
    const updates = await page.evaluate('play()');
    return ((await cpuTime()) - before) / updates;
  }

  await costOfUpdate(1);
  const rounds = [];
  while (rounds.length < Number(args.rounds)) rounds.push([await costOfUpdate(1), await costOfUpdate(10)]);
  const size = await page.evaluate(`scenes[${JSON.stringify(name)}][0]`);
  await page.close();
  const figure = (read) => +median(rounds.map(read)).toFixed(2);
  return { size, ms: figure(([ms]) => ms), 'at ten times': figure(([, ms]) => ms), ratio: figure(([a, b]) => b / a) };
}

const names = await (await stage.newPage()).evaluate(args.features ? 'names.features' : 'names.replies');
const results = {};
for (const name of names.filter((name) => new RegExp(args.only).test(name))) results[name] = await measure(name);
await stage.close();

console.log(`Main thread CPU time for an update, as the median of ${args.rounds} rounds.`);
console.table(results);
if (!args.features) checkTargets(Object.entries(results).map(([name, { ratio }]) => [name, ratio, LARGEST_RATIO]));
