// What the two adapters that speak AG-UI events have in common, tested with the real clients and no network.

import { runScenario, scenarioNames } from '@ghost-ui/core/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MISSING_RESULT } from '../../../../runtime/adapter/tools.js';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { FINISHED, replay, say, STARTED } from '../../../integration/backends/support/ag-ui-events.js';
import { createModel } from '../../../integration/backends/support/model.js';

// The AG-UI client logs each failed run, and many of these tests cause one.
vi.spyOn(console, 'error').mockImplementation(() => {});

export const url = 'http://127.0.0.1:1/never-called';
export const throughJson = (value) => JSON.parse(JSON.stringify(value));

export const callEvents = (json, toolCallId = 'c', parentMessageId = 'm') => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'deploy', parentMessageId },
  { type: 'TOOL_CALL_ARGS', toolCallId, delta: json },
  { type: 'TOOL_CALL_END', toolCallId },
];

/** The events of a model's reply, which is a text or a list of calls. */
export function eventsOfReply(reply, messageId) {
  if (typeof reply === 'string') return say(messageId, reply);
  return reply.flatMap(({ id, name, input }) => {
    const [start, ...rest] = callEvents(JSON.stringify(input), id, messageId);
    return [{ ...start, toolCallName: name }, ...rest];
  });
}

/** A route in this process, behind a proxy that can refuse a request or lose its response. */
export function createEndpoint(createRoute) {
  const model = createModel();
  const route = createRoute(model);
  const bodies = [];
  let status;
  async function fetch(address, init) {
    const failure = status;
    if (status === 504) status = undefined;
    if (init.body) bodies.push(JSON.parse(init.body));
    if (failure && failure !== 504) return new Response('No.', { status: failure });
    const response = await route(new Request(address, init));
    if (!failure) return response;
    await response.text();
    return new Response('', { status: 504 });
  }
  const refuse = (refusal) => void (status = refusal);
  return { ...model, fetch, bodies, refuse, loseNextResponse: () => refuse(504), restore: () => refuse(undefined) };
}

export function openWith(create) {
  return (options) => {
    const runtime = create({ ...(!options.agent && !options.client && { url }), ...options });
    onTestFinished(runtime.dispose);
    const chat = new Probe(runtime, 10_000);
    async function ask(text) {
      await chat.snapshot.controller.send({ text });
      await chat.idle();
    }
    return { runtime, chat, ask };
  };
}

/** A response that stays open after these events, until it is aborted. */
export function hanging(events) {
  return async (address, init) => {
    const text = await (await replay(events).fetch(address, init)).text();
    const body = new ReadableStream({
      start(stream) {
        stream.enqueue(new TextEncoder().encode(text));
        init.signal.addEventListener('abort', () => stream.error(init.signal.reason));
      },
    });
    return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  };
}

const contentOf = ({ content = '' }) => (Array.isArray(content) ? content.map(({ text }) => text).join('') : content);
export const turnsIn = ({ messages }) => messages.map((message) => `${message.role}: ${contentOf(message)}`);

export function describeWire({ create, createRoute, lacks, message, nativeMessages }) {
  const open = openWith(create);

  describe('conformance', () => {
    const endpoint = createEndpoint(createRoute);
    const fixture = {
      ...endpoint,
      lacks: { ...lacks, connection: 'The integration tests cut real connections.' },
      playsAllSteps: true,
      open: (options) => create({ ...options, url, fetch: endpoint.fetch }),
      save: (runtime) => runtime.save(),
    };
    test.for(scenarioNames)('%s', async (name, { skip }) => {
      const result = await runScenario(name, fixture);
      if (result.outcome === 'failed') throw result.error;
      if (result.outcome === 'skipped') skip(result.reason);
    });
  });

  describe('the history that is sent', () => {
    /** Stops a first reply after these events, and gives the next request. */
    async function afterStop(events, isShown) {
      const { fetch, bodies } = replay([STARTED, ...say('m', 'Next'), FINISHED]);
      const opened = open({ fetch: hanging([STARTED, ...events]) });
      await opened.chat.snapshot.controller.send({ text: 'one' });
      await opened.chat.until('the events', () => isShown(opened.chat));
      await opened.chat.snapshot.controller.stop();
      opened.runtime.setOptions({ url, fetch });
      await opened.ask('two');
      return { ...opened, body: bodies[0] };
    }

    test('has no half-written arguments, and the thread keeps them', async () => {
      const half = callEvents('{"q": "ha').slice(0, 2);
      const { chat, runtime, body } = await afterStop(half, (chat) => chat.parts('tool')[0]?.input);
      expect(turnsIn(body)).toEqual(['user: one\n\ntwo']);
      for (const shown of [chat, open({ saved: throughJson(runtime.save()) }).chat]) {
        expect(shown.snapshot.messages).toMatchObject([
          { parts: [{ text: 'one' }] },
          { ending: 'stopped', parts: [{ input: '{"q": "ha' }] },
          { parts: [{ text: 'two' }] },
          { status: 'complete', parts: [{ text: 'Next' }] },
        ]);
      }
    });

    test('gives a call that was cut off a result, which the thread does not show', async () => {
      const { chat, body } = await afterStop(callEvents('{"q":1}'), (chat) => chat.parts('tool')[0]?.input?.q);
      expect(turnsIn(body)).toEqual(['user: one', 'assistant: ', `tool: ${MISSING_RESULT.unknown}`, 'user: two']);
      expect(chat.parts('tool')).toMatchObject([{ state: 'input' }]);
      expect(JSON.stringify(chat.snapshot.messages)).not.toContain(MISSING_RESULT.unknown);
    });

    test('has no reasoning that arrived in the text', async () => {
      const { body } = await afterStop(say('a', '<think>Hm.</think>Hi'), (chat) => textOf(chat.replies));
      expect(turnsIn(body)).toEqual(['user: one', 'assistant: Hi', 'user: two']);
    });

    test('joins a message that got no reply with the next, also when the server sends the history back', async () => {
      const endpoint = createEndpoint(createRoute);
      const { chat, ask } = open({ fetch: endpoint.fetch });
      endpoint.refuse(503);
      await ask('echo lost');
      endpoint.restore();
      await ask('failing-tool k');
      await chat.decide('broken', true);
      await chat.finished('All done.');
      expect(turnsIn(endpoint.bodies[1])).toEqual(['user: echo lost\n\nfailing-tool k']);
      expect(chat.prompts).toEqual(['echo lost', 'failing-tool k']);
    });

    test('never says that a tool did not run after the response to its approval was lost', async () => {
      const endpoint = createEndpoint(createRoute);
      const { chat, ask } = open({ fetch: endpoint.fetch });
      await ask('tool k');
      endpoint.loseNextResponse();
      await chat.decide('staging', true);
      await chat.idle('the outcome', () => chat.tool('staging').approval.unconfirmed?.stage === 'unknown');
      await ask('echo next');
      expect(turnsIn(endpoint.bodies[2]).slice(2)).toEqual([`tool: ${MISSING_RESULT.unknown}`, 'user: echo next']);
      expect([endpoint.bodies[2].resume, endpoint.executions('k')]).toEqual([undefined, 1]);
    });
  });

  describe('a request', () => {
    test('is answered in an older version, after a reload', async () => {
      const endpoint = createEndpoint(createRoute);
      const first = open({ fetch: endpoint.fetch });
      await first.ask('question k');
      const messageId = first.chat.snapshot.messages[0].id;
      await first.chat.snapshot.controller.editAndResubmit({ messageId, text: 'echo no' });
      await first.chat.finished('Echo no');
      const { chat } = open({ fetch: endpoint.fetch, saved: throughJson(first.runtime.save()) });
      await chat.snapshot.controller.selectVersion({ messageId, index: 0 });
      const [{ requestId, revision }] = chat.parts('input-request');
      await chat.snapshot.inputRequests.respond({ requestId, revision, values: { colour: 'red' } });
      await chat.idle();
      expect(textOf(chat.replies)).toMatch(/You chose.*red/);
    });

    test('can be decided again after a reload, if the outcome is unknown', async () => {
      const endpoint = createEndpoint(createRoute);
      const first = open({ fetch: endpoint.fetch });
      await first.ask('two-tools k');
      const { messageId, approvalId } = await first.chat.decision('staging', true);
      await first.chat.decide('production', false);
      endpoint.refuse(502);
      await first.chat.decide('staging', true);
      await first.chat.idle('the failure', () => first.chat.snapshot.controller.error);
      endpoint.restore();
      const { chat } = open({ fetch: endpoint.fetch, saved: throughJson(first.runtime.save()) });
      await chat.snapshot.controller.sendAgain({ messageId, requestId: approvalId });
      await chat.finished('All done.');
      expect([chat.parts('tool').map(({ state }) => state), endpoint.executions('k')]).toEqual([
        ['output', 'cancelled'],
        1,
      ]);
    });

    test('is pending again, and a message goes back, when `headers` throws', async () => {
      const endpoint = createEndpoint(createRoute);
      const { chat, runtime, ask } = open({ fetch: endpoint.fetch });
      const signedOut = { url, fetch: endpoint.fetch, headers: () => Promise.reject(new Error('Sign in.')) };
      runtime.setOptions(signedOut);
      await expect(ask('echo no')).rejects.toThrow('Sign in.');
      expect(chat.snapshot.messages).toEqual([]);
      runtime.setOptions({ url, fetch: endpoint.fetch });
      await ask('tool k');
      const asked = chat.tool('staging').approval;
      runtime.setOptions(signedOut);
      const decision = await chat.decision('staging', true);
      await expect(chat.snapshot.controller.respondToToolApproval(decision)).rejects.toThrow('Sign in.');
      expect(chat.tool('staging').approval).toEqual(asked);
    });
  });

  describe('options', () => {
    test('`body` joins the forwarded properties of each run, and one that throws sends nothing', async () => {
      const endpoint = createEndpoint(createRoute);
      const body = async ({ threadId, fields }) => ({ threadId, ...fields });
      const { chat, runtime, ask } = open({ fetch: endpoint.fetch, threadId: 't', body });
      await chat.snapshot.controller.send({ text: 'tool k', fields: { model: 'small' } });
      await chat.decide('staging', true);
      await chat.finished('All done.');
      runtime.setOptions({ url, fetch: endpoint.fetch, body: () => JSON.parse('{') });
      await expect(ask('echo no')).rejects.toThrow(/JSON/);
      expect(endpoint.bodies.map(({ forwardedProps }) => forwardedProps)).toEqual(
        Array(2).fill({ threadId: 't', model: 'small' }),
      );
      expect(chat.prompts).toEqual(['tool k']);
    });

    test('`messages` begin the thread, and `saved` wins over them', async () => {
      const { fetch, bodies } = replay([STARTED, ...say('m', 'Hi'), FINISHED]);
      const messages = [message('u', 'user', 'Before'), message('a', 'assistant', 'Then')];
      const { runtime, ask } = open({ fetch, messages });
      await ask('Now');
      expect(turnsIn(bodies[0])).toEqual(['user: Before', 'assistant: Then', 'user: Now']);
      expect(textOf(open({ messages, saved: runtime.save() }).chat.snapshot.messages)).toBe('BeforeThenNowHi');
    });

    test('need one of an address and a client', () => {
      expect(() => create({})).toThrow(/either a url or/);
      expect(() => create({ url, agent: {}, client: {} })).toThrow(/either a url or/);
      expect(open({ agent: undefined, client: undefined }).chat.snapshot.messages).toEqual([]);
    });
  });

  test('a burst of deltas reaches the client as a few', async () => {
    const [start, , end] = callEvents('');
    const json = JSON.stringify({ text: 'x'.repeat(40_000) });
    const deltas = json.match(/.{1,20}/g).map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta }));
    const { runtime, chat, ask } = open({ fetch: replay([STARTED, start, ...deltas, end, FINISHED]).fetch });
    const states = new Set();
    runtime.subscribe(() => states.add(nativeMessages(runtime)));
    await ask('one');
    expect(chat.parts('tool')[0].input.text).toHaveLength(40_000);
    expect(states.size).toBeLessThan(deltas.length / 10);
  });
}
