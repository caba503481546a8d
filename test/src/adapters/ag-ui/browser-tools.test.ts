import { randomUUID } from 'node:crypto';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';
import { expect, test } from 'vitest';
import { FINISHED, pauseOn, replay, say, STARTED } from '../../../integration/backends/support/ag-ui-events.js';
import { describeBrowserTools } from '../browser-tools.js';
import { callEvents, eventsOfReply, openWith, url } from '../shared/ag-ui-wire.js';

describeBrowserTools('AG-UI', ({ model, ...options }) => {
  async function fetch(address, init) {
    const { tools, messages } = RunAgentInputSchema.parse(JSON.parse(init.body));
    const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    try {
      return replay([STARTED, ...eventsOfReply(model({ tools, results }), randomUUID()), FINISHED]).fetch(
        address,
        init,
      );
    } catch {
      return new Response('', { status: 503 });
    }
  }
  return createAgUiRuntime({ ...options, url, fetch });
});

test("a browser tool's result goes with the decision on the server's own call, and `parameters` keeps its tools", async () => {
  const look = { type: 'TOOL_CALL_START', toolCallId: 'l', toolCallName: 'look', parentMessageId: 'm' };
  const calls = [look, { type: 'TOOL_CALL_END', toolCallId: 'l' }, ...callEvents('{"target":"staging"}')];
  const { fetch, bodies } = replay(
    [STARTED, ...calls, pauseOn({ id: 'i', reason: 'tool_call', toolCallId: 'c' })],
    [STARTED, ...say('n', 'Done.'), FINISHED],
  );
  const parameters = () => ({ tools: [{ name: 'own', description: '', parameters: {} }] });
  const { chat, ask } = openWith(createAgUiRuntime)({ fetch, parameters, tools: { look: { execute: () => 'seen' } } });
  await ask('Go');
  await chat.decide('staging', true);
  await chat.finished('Done.');
  expect(bodies[1]).toMatchObject({
    tools: [{ name: 'own' }, { name: 'look' }],
    messages: [{ role: 'user' }, { role: 'assistant' }, { role: 'tool', toolCallId: 'l', content: 'seen' }],
    resume: [{ interruptId: 'i', payload: { approved: true } }],
  });
});
