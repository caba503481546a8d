// Random readers in three tabs, whose requests to one storage are delayed, fail or lose their answer, and which may freeze.

import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { awaitsReader } from '../../../runtime/transcript.js';
import { createWorld } from './world.js';

/** Delivers under the fake clock. The tab that opens it is `opening`, and a frozen tab neither speaks nor hears. */
class Channel extends EventTarget {
  static all = new Set<Channel>();
  static opening = 0;
  static frozen = new Set<number>();
  readonly tab = Channel.opening;
  constructor(readonly name: string) {
    super();
    Channel.all.add(this);
  }
  postMessage(data) {
    if (Channel.frozen.has(this.tab)) return;
    for (const other of Channel.all) {
      if (other !== this && other.name === this.name && !Channel.frozen.has(other.tab))
        setTimeout(() => other.dispatchEvent(new MessageEvent('message', { data })));
    }
  }
  close() {
    Channel.all.delete(this);
  }
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('BroadcastChannel', Channel);
  vi.spyOn(Math, 'random').mockReturnValue(0.5);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

const step = fc.record({
  tab: fc.nat(2),
  act: fc.constantFrom(
    ...['say', 'say', 'hold', 'tool', 'tool', 'browser', 'approve', 'approve', 'approve', 'release', 'pin'],
    ...['freeze', 'fail', 'lose answers', 'mend', 'mend'],
  ),
  wait: fc.constantFrom(0, 0, 5, 50, 1500, 30_000),
});

async function play(steps: { tab: number; act: string; wait: number }[], delays: number[]) {
  const world = createWorld();
  const thaws: (() => void)[][] = [[], [], []];
  let requests = 0;
  const tabs = [0, 1, 2].map((index) => {
    Channel.opening = index;
    const tab = world.openTab({ threadId: 't' });
    tab.link.before = async () => {
      await new Promise((resolve) => setTimeout(resolve, delays[requests++ % delays.length]));
      if (Channel.frozen.has(index)) await new Promise<void>((thaw) => thaws[index]!.push(thaw));
    };
    return tab;
  });
  const sent: string[] = [];
  const keys: string[] = [];
  const ignore = () => {};

  function mend(index: number) {
    Object.assign(tabs[index]!.link, { failure: undefined, losesAnswers: false });
    Channel.frozen.delete(index);
    for (const thaw of thaws[index]!.splice(0)) thaw();
  }

  for (const [number, { tab: index, act, wait }] of steps.entries()) {
    const tab = tabs[index]!;
    const request: any = tab.chat().messages.at(-1)?.parts.find(awaitsReader);
    if (act === 'freeze') Channel.frozen.add(index);
    else if (act === 'fail') tab.link.failure = new Error('Away');
    else if (act === 'lose answers') tab.link.losesAnswers = true;
    else if (act === 'mend') mend(index);
    else if (act === 'release') keys.forEach(world.release);
    else if (act === 'pin') tab.threads.pin('t', true).catch(ignore);
    else if (act === 'approve') request && tab.approve(request.approval.id).catch(ignore);
    else {
      keys.push(`k${number}`);
      tab.send(`${act} k${number}`).then(() => sent.push(`${act} k${number}`), ignore);
    }
    await vi.advanceTimersByTimeAsync(wait);
  }

  [0, 1, 2].forEach(mend);
  keys.forEach(world.release);
  await vi.advanceTimersByTimeAsync(120_000);
  // A tab that was frozen has missed news, and reads again when it is looked at.
  new Channel(`ghost-threads:${world.persist}`).postMessage({ type: 'changed', id: 't' });
  await vi.advanceTimersByTimeAsync(60_000);
  const shown = tabs.map((tab) => ({ texts: tab.texts(), ...tab.chat().controller }));
  for (const tab of tabs) tab.threads.dispose();
  await vi.advanceTimersByTimeAsync(1000);
  Channel.all.clear();

  for (const { texts, status, error, storageError } of shown) {
    expect(texts).toEqual(shown[0]!.texts);
    // A tab that has lost the thread to another does not run its browser tool, and says so.
    expect([error?.code === 'stale' ? 'ready' : status, storageError]).toEqual(['ready', undefined]);
  }
  const { texts } = shown[0]!;
  expect(texts.filter((text) => text && !/^(Re:|Done)/.test(text)).sort()).toEqual(sent.sort());
  for (const [index, text] of texts.entries())
    if (/^(say|hold)/.test(text)) expect(texts[index + 1]).toBe(`Re: ${text}`);
  expect(world.executions).toEqual([...new Set(world.executions)]);
}

test('tabs agree in the end, lose no turn, and run no tool twice', async () => {
  const delays = fc.array(fc.constantFrom(0, 1, 10, 200), { minLength: 1, maxLength: 7 });
  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 30, size: 'max' }), delays, play), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 100),
  });
});
