// node bench/views/run.mjs [--only NAME]
// Gives <ghost-terminal> and <ghost-diff> huge inputs in Chromium, at once and as a stream.
import { parseArgs } from 'node:util';
import { checkTargets, openStage, traceFrames } from '../lib/stage.mjs';

const { values: args } = parseArgs({ options: { only: { type: 'string', default: '' } } });
const stage = await openStage(import.meta.dirname);

/** Each scene has a page of its own, so its code is as cold as a reader's. */
async function measure(name) {
  const page = await stage.newPage();
  await page.evaluate(`prepare(${JSON.stringify(name)})`);
  const { result: updates, times } = await traceFrames(page, 'play()');
  await page.close();
  const cpu = times.reduce((sum, time) => sum + time, 0);
  return { cpuPerUpdate: +(cpu / updates).toFixed(1), longestFrame: Math.round(Math.max(...times)) };
}

const names = await (await stage.newPage()).evaluate('Object.keys(scenes)');
const results = {};
for (const name of names.filter((name) => name.includes(args.only))) results[name] = await measure(name);
await stage.close();

console.log('Main thread CPU time, in ms.');
console.table(results);
const ratio = (scene, larger, smaller) => [
  `An update of the ${scene} ${larger}, over ${smaller}`,
  results[`${scene} ${larger}`]?.cpuPerUpdate / results[`${scene} ${smaller}`]?.cpuPerUpdate,
  1.5,
];
const targets = [
  ratio('terminal, streaming at', '5 MB', '0.5 MB'),
  ratio('terminal in a thread, at', '5 MB', '0.5 MB'),
  ratio('diff, streaming at', '10,000 lines', '1,000 lines'),
  ['Longest frame', Math.max(...Object.values(results).map(({ longestFrame }) => longestFrame)), 50],
];
checkTargets(targets.filter(([, value]) => Number.isFinite(value)));
