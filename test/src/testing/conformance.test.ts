import { runConformance, runScenario, scenarioNames } from '@ghost-ui/core/testing';
import { describe, expect, test, vi } from 'vitest';
import { createMemoryFixture, distort } from './memory-fixture.js';

const failure = (reason: RegExp) => ({ outcome: 'failed', reason: expect.stringMatching(reason) });

/** Most faults show as a wait that runs out, so the clock is a fake one. */
async function runAtOnce(...args: Parameters<typeof runScenario>) {
  vi.useFakeTimers();
  try {
    const result = runScenario(...args);
    await vi.runAllTimersAsync();
    return await result;
  } finally {
    vi.useRealTimers();
  }
}

test('a sound adapter passes every scenario that it has the features for', async () => {
  const results = await runConformance({ ...createMemoryFixture(), timeout: 1000 });
  expect(results.map(({ name }) => name)).toEqual(scenarioNames);
  expect(results.filter(({ outcome }) => outcome === 'failed')).toEqual([]);
  expect(new Set(results.flatMap(({ reason }: any) => reason ?? []))).toEqual(
    new Set([
      'There is no run to rejoin.',
      'There is no server to refuse one.',
      'The fixture has no playsAllSteps.',
      'The fixture has no loseNextResponse.',
      "A retry cannot go on from a tool's result, so it asks first.",
    ]),
  );
});

describe('a broken adapter fails', () => {
  test.for([
    ['runsDenied', 'deny', /executions to be 0, not 1/],
    ['runsDenied', 'parallel approvals', /executions to be 1, not 2/],
    ['runsTwice', 'approve', /executions to be 1, not 2/],
    ['hidesToolError', 'approved and then failed', /read as failed/],
    ['hidesModelError', 'model error', /status error/],
    ['writesAfterStop', 'stop', /no text to arrive after a stop|Echo/],
    ['dropsUnknown', 'unknown events kept', /to be kept/],
    ['showsReasoning', 'reasoning hidden by default', /stay out of every part/],
    ['forgetsApprovals', 'reload with an approval pending', /an approval that shows/],
    ['forgetsApprovals', 'reload after a denial', /denied and cancelled/],
    ['outlivesDisposal', 'approval stays in its thread', /refused as stale, but it was: accepted/],
    ['outlivesDisposal', 'A→B→A with a late result', /refused as stale/],
    ['savesCutAsComplete', 'A→B→A with a late result', /mark it as unfinished/],
    ['takesCutForFinish', 'server killed mid-stream', /code disconnected/],
    ['forgetsFacts', 'early retry keeps a version', /to have two versions/],
    ['forgetsFacts', 'reload straight after a decision', /to read as unknown/],
    ['losesDecision', 'decision that does not arrive', /failure to be reported/],
  ] as const)('%s: %s', async ([fault, scenario, reason]) => {
    expect(await runAtOnce(scenario, createMemoryFixture({ [fault]: true }))).toMatchObject(failure(reason));
  });

  const eachMessage =
    (change: (message: any) => object) =>
    ({ messages }: any) => ({ messages: messages.map((message: any) => ({ ...message, ...change(message) })) });
  const eachPart = (change: (part: any) => object | false) =>
    eachMessage(({ parts }) => ({ parts: parts.map((part: any) => ({ ...part, ...change(part) })) }));
  const unguarded = ({ controller }: any) => ({
    controller: {
      ...controller,
      respondToToolApproval: (d: any) => controller.respondToToolApproval(d).catch(() => {}),
    },
  });

  test.for([
    ['streaming order and stable IDs', /the IDs after the reply/, eachMessage((m) => ({ id: m.id + m.status }))],
    ['streaming order and stable IDs', /its own ID/, eachMessage(() => ({ id: 'same' }))],
    ['deny', /never to turn into a success/, eachPart((part) => part.state === 'cancelled' && { state: 'output' })],
    ['stop', /to be stopped/, eachMessage(({ status }) => (status === 'stopped' ? { status: 'complete' } : {}))],
    ['clarification', /the questions/, eachPart(({ state }) => state === 'answered' && { state: 'pending' })],
    ['double click', /refused as duplicate or stale/, unguarded],
  ] as const)('%s: %s', async ([scenario, reason, change]) => {
    expect(await runAtOnce(scenario, distort(createMemoryFixture(), change))).toMatchObject(failure(reason));
  });
});

describe('a declaration', () => {
  const lacking = (lacks: object) => ({ ...createMemoryFixture(), lacks });

  test('cannot pass over a feature that the adapter offers', async () => {
    const result = await runScenario('deny', lacking({ toolApproval: 'Too hard.' }));
    expect(result).toMatchObject(failure(/toolApproval not to be supported/));
  });

  test('is needed for a feature that the adapter lacks', async () => {
    const fixture = distort(createMemoryFixture(), ({ capabilities }) => ({
      capabilities: { ...capabilities, stop: { support: 'unsupported' } },
    }));
    expect(await runScenario('stop', fixture)).toMatchObject(failure(/declared as lacking/));
    expect(await runScenario('reconnect with no duplicate', lacking({}))).toMatchObject(failure(/a reconnect command/));
  });

  test('needs a reason', async () => {
    expect(await runScenario('stop', lacking({ reasoning: ' ' }))).toMatchObject(failure(/a reason/));
  });
});

test('an unknown scenario is an error, not a pass', async () => {
  await expect(runScenario('aprove', createMemoryFixture())).rejects.toThrow(/no scenario named "aprove"/);
});
