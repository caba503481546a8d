import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { test } from 'vitest';
import { describeBackend, Probe } from '../support/conformance.js';
import { connect } from './example.js';
import { QUESTION_TOOL, startServer } from './server.js';

const backend = describeBackend('ai-sdk', {
  startServer,
  open: (options) => createAiSdkRuntime({ ...options, resumable: true, questionTools: [QUESTION_TOOL] }),
  save: (runtime) => runtime.save(),
});

test('the example in the docs holds a conversation', async () => {
  await new Probe(connect(backend.server.url)).echo();
});
