import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';
import { awaitsReader, findParts } from '@ghost-ui/core/chat-model';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Probe } from '../../../../src/testing/probe.js';
import { startServer as startLangGraph } from '../langgraph/server.js';
import { serveLangGraph, startMastra } from './integrations.js';

function open(options) {
  const runtime = createAgUiRuntime(options);
  onTestFinished(runtime.dispose);
  return { runtime, chat: new Probe(runtime, 60_000) };
}

/** Sends a prompt, and reloads once its run has ended. */
async function afterPrompt(url, text, options = {}) {
  const { runtime, chat } = open({ url, ...options });
  await chat.snapshot.controller.send({ text });
  await chat.idle();
  expect(chat.snapshot.controller.error).toBeUndefined();
  return open({ url, ...options, saved: JSON.parse(JSON.stringify(runtime.save())) }).chat;
}

const callsIn = (chat) => chat.parts('tool').map(({ input, state }) => [input.target, state]);

describe('LangGraph', () => {
  let graphs, route;
  beforeAll(async () => {
    graphs = await startLangGraph();
    route = await serveLangGraph(graphs.url);
    return () => Promise.all([route.close(), graphs.close()]);
  });

  test.for(['agent', 'agent/outcome', 'perCall', 'perCall/outcome'])(
    '%s runs the approved call alone',
    async (path) => {
      const chat = await afterPrompt(`${route.url}/${path}`, `two-tools ${path}`);
      expect(chat.parts('data')).toEqual([]);
      await chat.decide('production', false);
      await chat.decide('staging', true);
      await chat.finished('All done.');
      expect(callsIn(chat)).toEqual([
        ['staging', 'output'],
        ['production', 'cancelled'],
      ]);
      expect(graphs.executions(path)).toBe(1);
    },
  );

  test.for(['agent', 'perCall'])(
    '%s runs a call with the arguments that the reader changed, and the thread goes on',
    async (path) => {
      const chat = await afterPrompt(`${route.url}/${path}`, 'tool edit');
      await chat.snapshot.controller.respondToToolApproval({
        ...(await chat.decision('staging', true)),
        input: { target: 'test' },
      });
      await chat.finished('All done.');
      expect(chat.parts('tool')).toMatchObject([
        { input: { target: 'test' }, output: expect.stringContaining('Deployed to test.') },
      ]);
      await chat.snapshot.controller.send({ text: 'echo next' });
      await chat.finished('Echo next');
    },
  );

  test('a decision whose response was lost is sent again by its ID, and the tool runs once', async () => {
    const bodies = [];
    async function losingSecond(address, init) {
      const response = await fetch(address, init);
      if (bodies.push(JSON.parse(init.body)) !== 2) return response;
      await response.text();
      return new Response('', { status: 504 });
    }
    const chat = await afterPrompt(`${route.url}/agent/outcome`, 'tool lost', { fetch: losingSecond });
    const { messageId, approvalId: requestId } = await chat.decision('staging', true);
    await chat.decide('staging', true);
    await chat.idle('the outcome', () => chat.tool('staging').approval.unconfirmed?.stage === 'unknown');
    await chat.snapshot.controller.sendAgain({ messageId, requestId });
    await chat.finished('All done.');
    const [{ interruptId, payload }] = bodies[1].resume;
    expect([bodies[2].resume, bodies[2].forwardedProps.command]).toEqual([
      undefined,
      { resume: { [interruptId]: payload } },
    ]);
    expect([callsIn(chat), graphs.executions('lost')]).toEqual([[['staging', 'output']], 1]);
  });

  test("a tool's own interrupt is a question", async () => {
    const chat = await afterPrompt(`${route.url}/agent`, 'question q');
    const [{ requestId, revision }] = chat.parts('input-request');
    await chat.snapshot.inputRequests.respond({ requestId, revision, values: { answer: 'red' } });
    await chat.idle();
    expect(chat.parts('text').at(-1).text).toBe('You chose: red');
  });
});

describe('Mastra', () => {
  let server;
  beforeAll(async () => {
    server = await startMastra();
    return server.close;
  });

  test.for([
    ['approval', undefined],
    ['suspend', 'This goes live at once.'],
  ])('a tool at /%s runs only if it is approved', async ([path, description]) => {
    const chat = await afterPrompt(`${server.url}/${path}`, `two-tools ${path}`);
    expect(chat.tool('staging')).toMatchObject({ toolName: 'deploy', state: 'approval' });
    expect(chat.tool('staging').approval.description).toBe(description);
    await chat.decide('staging', true);
    await chat.decide('production', false);
    await chat.finished('All done.');
    expect(callsIn(chat)).toEqual([
      ['staging', 'output'],
      ['production', 'cancelled'],
    ]);
    await chat.snapshot.controller.send({ text: 'echo next' });
    await chat.finished('Echo next');
    const sent = server.prompts.at(-1).flatMap(({ content }) => content);
    expect(['tool-call', 'tool-result'].map((type) => sent.filter((part) => part.type === type).length)).toEqual([
      2, 2,
    ]);
    expect(server.executions(path)).toBe(1);
  });

  const askedIn = (chat) => chat.parts('tool').filter(({ state }) => state === 'approval');

  test.for(['approval/streamed', 'suspend/streamed', 'approval/hidden'])(
    "at /%s, a sub-agent's request is a card for its own tool",
    async (path) => {
      const chat = await afterPrompt(`${server.url}/${path}`, `tool ${path}`);
      expect(askedIn(chat)).toMatchObject([{ toolName: 'deploy', input: { target: 'staging' } }]);
      await chat.decide('staging', true);
      await chat.finished('Delegated.');
      expect([chat.tool('staging').state, server.executions(path)]).toEqual(['output', 1]);
    },
  );

  test("of a sub-agent's two calls, each card decides its own", async () => {
    const chat = await afterPrompt(`${server.url}/approval/streamed`, 'two-tools pair');
    expect(askedIn(chat)).toMatchObject([{ input: { target: 'staging' } }]);
    await chat.decide('staging', false);
    await chat.decide('production', true);
    await chat.finished('Delegated.');
    expect([chat.tool('production').state, server.executions('pair')]).toEqual(['output', 1]);
  });

  test.for(['streamed', 'whole'])('at /suspend/%s, no card shows the call before the one that waits', async (how) => {
    const chat = await afterPrompt(`${server.url}/suspend/${how}`, `two-tools only-production-${how}`);
    const waiting = findParts(chat.snapshot.messages, awaitsReader).map(({ part }) => part.input?.target ?? part.type);
    expect(waiting).toEqual([how === 'streamed' ? 'production' : 'input-request']);
  });

  test.for([
    ['approval/whole', 'unsent-approval', /deploy.*staging/s],
    ['suspend/whole', 'unsent-suspension', /This goes live/],
    ['suspend/hidden', 'hidden-suspension', /This goes live/],
    ['suspend/streamed', 'unnamed-suspension', /This goes live/],
  ])("at /%s, nothing shows which call of a sub-agent's waits, so it is a question", async ([path, key, words]) => {
    const chat = await afterPrompt(`${server.url}/${path}`, `tool ${key}`);
    expect(askedIn(chat)).toEqual([]);
    const { part, messageId, path: place } = findParts(chat.snapshot.messages, awaitsReader)[0];
    expect(part.prompt).toMatch(words);
    const { requestId, revision } = part;
    const answer = { messageId, path: place, requestId, revision, values: { approved: true } };
    await chat.snapshot.inputRequests.respond(answer);
    await chat.idle();
    expect(server.executions(key)).toBe(1);
    expect(askedIn(chat)).toEqual([]);
  });

  test("a tool's failure reads as one", async () => {
    const chat = await afterPrompt(`${server.url}/approval`, 'failing-tool f');
    await chat.decide('broken', true);
    await chat.finished('All done.');
    expect(callsIn(chat)).toEqual([['broken', 'error']]);
  });

  test('the model gets the result of a browser tool, and its usage shows', async () => {
    const tools = { deploy: { description: 'Deploys.', execute: () => 'Done in the page.' } };
    const chat = await afterPrompt(`${server.url}/browser`, 'tool b', { tools });
    expect(callsIn(chat)).toEqual([['staging', 'output']]);
    expect(JSON.stringify(server.prompts.at(-1))).toContain('Done in the page.');
    expect(chat.replies.at(-1)).toMatchObject({
      parts: [{ text: 'All done.' }],
      usage: { inputTokens: 10, outputTokens: 2 },
    });
  });
});
