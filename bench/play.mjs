// Plays a scene of a built entrant in a fresh browser, and measures it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { createReader } from './wire/reader.mjs';
import { makeScene } from './workloads.mjs';

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((dir) => join(dir, 'chromium'))
    .find(existsSync);
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
export const DURATIONS = {
  busy: 'TaskDuration',
  script: 'ScriptDuration',
  layout: 'LayoutDuration',
  style: 'RecalcStyleDuration',
};
/** A trace shows the browser's own work, which a profile has only as "(program)". */
const TRACED = ['toplevel', 'devtools.timeline', 'disabled-by-default-devtools.timeline'];
const within = (ms, promise) => Promise.race([promise, sleep(ms, null, { ref: false })]);
const gzipKB = (dist, url) => gzipSync(readFileSync(join(dist, new URL(url).pathname)), { level: 9 }).length / 1000;

// Measures one phase ("open", "stream" or "wire"), up to when the main thread goes quiet, so deferred work counts.
async function measure({ args, dist, entrant }, page, cdp, phase, perform) {
  const metrics = async () =>
    Object.fromEntries((await cdp.send('Performance.getMetrics')).metrics.map((m) => [m.name, m.value]));
  const before = await metrics();
  const spent = (now) =>
    Object.fromEntries(Object.entries(DURATIONS).map(([key, name]) => [key, 1000 * (now[name] - before[name])]));
  const deadline = Date.now() + args.cap * 1000;
  const timing = await within(args.cap * 1000, perform());
  if (!timing) {
    const unsent = await within(
      3000,
      page.evaluate(() => race.unsent),
    );
    return { status: unsent === 0 ? 'cap, end never shown' : 'cap', unsent };
  }
  for (let previous, now = await metrics(); !previous || now.TaskDuration - previous.TaskDuration > 0.01;) {
    if (Date.now() > deadline) return { status: 'cap, never went quiet' };
    await sleep(250);
    [previous, now] = [now, await metrics()];
  }
  const { shownAt, ...times } = { ...spent(await metrics()), ...timing };
  await cdp.send('HeapProfiler.collectGarbage');
  const heapMB = (await metrics()).JSHeapUsedSize / 1e6;
  const { visible, files, ...audit } = await page.evaluate((name) => race.audit(name), phase);
  const loadedBy = (time) =>
    files
      .filter((file) => file.end <= time && file.url.startsWith(page.url()))
      .reduce((sum, file) => sum + gzipKB(dist, file.url), 0);
  // The limit keeps only a screenful.
  const isWhole = phase !== 'wire' || entrant === 'limit-wire' || audit.textPercent === 100;
  return {
    status: !visible ? 'end not visible' : isWhole ? 'ok' : 'text missing',
    ...times,
    heapMB,
    kB: loadedBy(shownAt),
    settledKB: loadedBy(Infinity),
    ...audit,
  };
}

/** Makes two players start each phase at the same moment. One that has left is not waited for. */
function createStartLine() {
  let release, left;
  return {
    reach() {
      if (!release && !left) return new Promise((resolve) => (release = resolve));
      release?.();
      release = undefined;
    },
    leave() {
      left = true;
      release?.();
    },
  };
}

/** Plays two entrants at the same time, so that the machine's changes of pace touch both alike. */
export function playBeside(setup, entrants, scene, phases) {
  const startLine = createStartLine();
  return Promise.all(
    entrants.map((entrant) => play({ ...setup, startLine }, entrant, scene, phases).finally(startLine.leave)),
  );
}

/** `setup` has the command's `args` and `answers`, the `dist` folder with the `url` that serves it, and the `chatRoute`. */
export async function play(setup, entrant, scene, phases) {
  const { args, url: origin } = setup;
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const result = {},
    errors = [],
    blocked = [],
    file = join(args.out, `${entrant}-${scene}`);
  try {
    const page = await browser.newPage({ viewport: { width: 800, height: 700 }, serviceWorkers: 'block' });
    await page.route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => (blocked.push(route.request().url()), route.abort()),
    );
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(`${origin}${entrant}/`);
    await page.waitForFunction(() => window.race);
    const played = makeScene(scene, Number(args.seed), setup.answers);
    await page.evaluate((json) => void (race.scene = JSON.parse(json)), JSON.stringify(played));
    const reader = played.steps && createReader(page, setup.chatRoute, played.steps);
    if (reader) await page.evaluate((url) => void (race.route = { url }), reader.url);
    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
    for (const phase of new Set(['open', ...phases])) {
      const perform = phase === 'wire' ? reader.send : () => page.evaluate((name) => race[name](), phase);
      if (phase === 'wire') await reader.type();
      if (args.profile) await cdp.send('Profiler.enable').then(() => cdp.send('Profiler.start'));
      await cdp.send('HeapProfiler.collectGarbage');
      if (args.trace) await browser.startTracing(page, { path: `${file}-${phase}.trace.json`, categories: TRACED });
      await setup.startLine?.reach();
      const typing =
        phase === 'stream' && played.typing && page.locator('textarea').pressSequentially(played.typing, { delay: 80 });
      result[phase] = {
        ...(await measure({ ...setup, entrant }, page, cdp, phase, perform)),
        load: loadavg()[0],
        errors,
        blocked,
      };
      await typing;
      if (args.trace) await browser.stopTracing();
      if (args.profile)
        writeFileSync(`${file}-${phase}.cpuprofile`, JSON.stringify((await cdp.send('Profiler.stop')).profile));
      if (result[phase].status !== 'ok') break;
    }
    for (const phase of phases) result[phase] ??= { status: `open: ${result.open.status}` };
    await page.screenshot({ path: `${file}.png`, timeout: 3000 }).catch(() => {});
  } catch (error) {
    for (const phase of phases) result[phase] ??= { status: 'error', errors: [...errors, error.message] };
  }
  await browser.close();
  return result;
}
