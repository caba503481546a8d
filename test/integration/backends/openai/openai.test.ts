import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { expect, test } from 'vitest';
import { describeBackend, Probe } from '../support/conformance.js';
import { connect } from './example.js';
import { startServer } from './server.js';

const NO_TOOLS =
  'Chat completions ask for nothing themselves. Their approvals and questions are those of browser tools.';

const backend = describeBackend('openai', {
  startServer,
  lacks: {
    toolApproval: NO_TOOLS,
    parallelApprovals: NO_TOOLS,
    clarification: NO_TOOLS,
    reconnect: 'A completion cannot be rejoined.',
  },
  open: (options) => createOpenAiRuntime({ ...options, model: 'scripted' }),
  save: (runtime) => runtime.save(),
});

describeBackend('openai-responses', {
  startServer,
  lacks: {
    clarification: 'Its questions are those of browser tools.',
    reconnect: 'A response that is not run in the background cannot be rejoined.',
    repeatedCallIds: 'The server names each approval request itself.',
  },
  open: (options) => createOpenAiRuntime({ ...options, api: 'responses', model: 'scripted' }),
  save: (runtime) => runtime.save(),
});

test('the example in the docs holds a conversation', async () => {
  await new Probe(connect(backend.server.url)).echo();
});

test("an independent client reads the fixture's stream", async () => {
  const model = createOpenAICompatible({ name: 'fixture', baseURL: backend.server.url }).chatModel('scripted');
  const { stream } = await model.doStream({ prompt: [{ role: 'user', content: [{ type: 'text', text: 'echo 1' }] }] });
  let text = '';
  for await (const part of stream) text += part.type === 'text-delta' ? part.delta : '';
  expect(text).toBe('Echo 1');
});
