import { randomUUID } from 'node:crypto';
import { createTanStackRuntime } from '@ghost-ui/core/adapters/tanstack';
import { awaitsReader, findParts } from '@ghost-ui/core/chat-model';
import {
  chat,
  chatParamsFromRequestBody,
  defineAgent,
  mergeAgentTools,
  toolDefinition,
  toServerSentEventsResponse,
} from '@tanstack/ai';
import { fakeText } from '@tanstack/ai/testing';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { eventsOfReply, openWith, throughJson } from '../shared/ag-ui-wire.js';

const open = openWith(createTanStackRuntime);

/** TanStack AI's own server. Each agent of `script` makes its calls, which may name other agents, and then says that it is done. */
function routeOf(script, serverTools = []) {
  return async (_address, init) => {
    const { tools: declared, ...request } = await chatParamsFromRequestBody(JSON.parse(init.body));
    function run(name, { messages, threadId, runId, parentRunId, subagentRunId, resume }: any) {
      const adapter = fakeText();
      adapter.chatStream = async function* ({ messages }: any): any {
        const hasResults = messages.some(
          ({ role, toolCallId }) => role === 'tool' && script[name].some(({ id }) => id === toolCallId),
        );
        yield { type: 'RUN_STARTED', runId, threadId };
        yield* eventsOfReply(hasResults ? `${name} is done.` : script[name], randomUUID());
        yield { type: 'RUN_FINISHED', runId, threadId, finishReason: hasResults ? 'stop' : 'tool_calls' };
      };
      const agents = script[name]
        .filter((call) => script[call.name])
        .map((call) =>
          defineAgent({ name: call.name, description: 'Helps.', run: (context) => run(call.name, context) } as any),
        );
      const tools = mergeAgentTools(serverTools, declared);
      const subagents = agents.length ? { agents } : undefined;
      return chat({
        adapter,
        messages,
        tools,
        threadId,
        runId,
        parentRunId,
        subagentRunId,
        resume,
        subagents,
        debug: false,
      } as any);
    }
    return toServerSentEventsResponse(run('main', request));
  };
}

const call = (id, name, input = {}) => ({ id, name, input });

test('sub-agents nest in their calls, and each one of their approvals reaches its own call after a reload', async () => {
  const execute = vi.fn(({ to }) => `Paid ${to}`);
  const pay = toolDefinition({
    name: 'pay',
    description: 'Pays.',
    inputSchema: z.object({ to: z.string() }),
    needsApproval: true,
  }).server(execute);
  const script = {
    main: [call('t1', 'left'), call('t2', 'right')],
    left: [call('p1', 'pay', { to: 'Ada' })],
    right: [call('t3', 'deep')],
    deep: [call('p2', 'pay', { to: 'Bob' })],
  };
  const fetch = routeOf(script, [pay]);
  const first = open({ fetch });
  await first.ask('Go');
  const { chat } = open({ fetch, saved: throughJson(first.runtime.save()) });
  const waiting = findParts<any>(chat.snapshot.messages, awaitsReader);
  expect(waiting.map(({ agent, path, part }) => [agent, path.length, part.input.to])).toEqual([
    ['left', 1, 'Ada'],
    ['deep', 2, 'Bob'],
  ]);

  await chat.decide('Ada', false);
  await chat.decide('Bob', true);
  await chat.finished('main is done.');
  expect(execute.mock.calls.map(([{ to }]) => to)).toEqual(['Bob']);
  expect([chat.tool('Ada'), chat.tool('Bob')]).toMatchObject([
    { state: 'cancelled', approval: { state: 'denied' } },
    { state: 'output', approval: { state: 'approved' } },
  ]);
  expect(chat.replies.flatMap(({ parts }) => parts).filter(({ type }) => type === 'text')).toMatchObject([
    { text: 'main is done.' },
  ]);
});

test("a nested sub-agent's call runs in the browser", async () => {
  const fetch = routeOf({ main: [call('t', 'helper')], helper: [call('c', 'look')] });
  const { chat } = open({ fetch, tools: { look: { execute: () => 'seen' } } });
  await chat.snapshot.controller.send({ text: 'Go' });
  await chat.finished('main is done.');
  expect(chat.parts('tool')).toMatchObject([{ agent: 'helper' }, { toolName: 'look', output: 'seen' }]);
});
