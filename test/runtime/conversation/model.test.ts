import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RUNTIMES } from './world-runtimes.js';
import { createWorld } from './world.js';

const WEIGHTS = {
  send: 1,
  call: 5,
  decide: 9,
  finish: 5,
  text: 2,
  network: 3,
  cut: 1,
  stop: 2,
  look: 1,
  takeBack: 1,
  sendAgain: 1,
  retry: 2,
  edit: 1,
  select: 2,
  append: 1,
  reload: 2,
};

const step = fc.tuple(
  fc.oneof(...Object.entries(WEIGHTS).map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) }))),
  fc.nat(59),
);

test.for(Object.keys(RUNTIMES))(
  'over %s, only what the reader saw and approved runs, once, and no message is lost',
  async (name) => {
    let executions = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 80, size: 'max' }), async (steps) => {
        const world = createWorld(RUNTIMES[name]);
        for (const [action, choice] of steps) await world.act(action, choice);
        await world.close();
        executions += world.executed.size;
      }),
      {
        seed: Number(process.env.SEED ?? 7),
        numRuns: Number(process.env.RUNS ?? (name.includes('AI SDK') ? 150 : 500)),
      },
    );
    expect(executions).toBeGreaterThan(30);
  },
);
