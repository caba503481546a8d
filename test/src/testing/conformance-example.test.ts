import { runScenario, scenarioNames } from '@ghost-ui/core/testing';
import { test } from 'vitest';
import { createMemoryFixture } from './memory-fixture.js';

test.for(scenarioNames)('%s', async (name, { skip }) => {
  const result = await runScenario(name, createMemoryFixture());
  if (result.outcome === 'failed') throw result.error;
  if (result.outcome === 'skipped') skip(result.reason);
});
