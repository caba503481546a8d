import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Probe } from '../../../../src/testing/probe.js';
import { chunk, COMPLETED, item, message, sse } from './streams.js';

const CALL = { type: 'function_call', call_id: '1', name: 'pay', arguments: '{"to":"a"}' };
const piece = (more) => chunk({ tool_calls: [{ index: 0, ...more }] });

/** A reply that thinks, writes and calls a tool, the answer to the result, and how a request names calls and results. */
const APIS = {
  chat: {
    calling: [
      chunk({ content: '<think>secret' }),
      chunk({ content: '</think>Paying.' }),
      piece({ id: '1', function: { name: 'pay', arguments: '{"to":' } }),
      piece({ function: { arguments: '"a"}' } }),
      chunk({}, 'tool_calls'),
      '[DONE]',
    ],
    answer: [chunk({ content: 'Done.' }), chunk({}, 'stop'), '[DONE]'],
    calls: ({ messages }) => messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
    results: ({ messages }) => messages.filter(({ role }) => role === 'tool').map((m) => [m.tool_call_id, m.content]),
  },
  responses: {
    calling: [
      { type: 'response.reasoning_summary_text.delta', output_index: 0, delta: 'secret' },
      item(0, { type: 'reasoning', id: 'rs' }),
      item(1, message('Paying.')),
      { type: 'response.output_item.added', output_index: 2, item: CALL },
      item(2, CALL),
      COMPLETED,
    ],
    answer: [{ type: 'response.output_text.delta', delta: 'Done.' }, item(0, message('Done.')), COMPLETED],
    calls: ({ input }) => input.filter(({ type }) => type === 'function_call').map(({ call_id }) => call_id),
    results: ({ input }) => input.filter(({ output }) => output).map(({ call_id, output }) => [call_id, output]),
  },
};

describe.for(Object.keys(APIS))('%s', (api) => {
  const { calling, answer, calls, results } = APIS[api];
  // The moments are the events of both responses, and the tool's run between them.
  const moments = Array.from({ length: calling.length + 1 + answer.length }, (_, moment) => moment);

  describe.for(['Stop', 'a reload'])('after %s', (interruption) => {
    test.for(moments)('at moment %i, the model hears the truth about the call', async (moment) => {
      let passed = 0;
      let reached;
      const paused = new Promise((resolve) => (reached = resolve));
      const pass = () => (passed++ === moment ? new Promise(reached) : undefined);
      let runs = 0;
      const bodies = [];
      async function* events(list) {
        for (const event of list) yield (await pass(), new TextEncoder().encode(sse([event])));
      }
      async function fetch(_url, { body }) {
        return new Response(ReadableStream.from(events(bodies.push(JSON.parse(body)) === 1 ? calling : answer)));
      }
      function open(saved?) {
        const tools = { pay: { execute: async () => (runs++, await pass(), 'paid') } };
        const runtime = createOpenAiRuntime({ url: '/v1', api, fetch, tools, saved });
        onTestFinished(runtime.dispose);
        return { runtime, chat: new Probe(runtime, 5000) };
      }

      let { runtime, chat } = open();
      chat.snapshot.controller.send({ text: 'Pay' }).catch(() => {});
      await paused;
      await new Promise((resolve) => setTimeout(resolve));
      if (interruption === 'Stop') await chat.snapshot.controller.stop();
      else {
        const saved = JSON.parse(JSON.stringify(runtime.save()));
        runtime.dispose();
        ({ runtime, chat } = open(saved));
      }
      await chat.idle();
      await chat.snapshot.controller.send({ text: 'And?' });
      await chat.idle();

      const body = bodies.at(-1);
      expect(runs).toBe(moment < calling.length ? 0 : 1);
      expect(results(body).map(([id]) => id)).toEqual(calls(body));
      expect(JSON.stringify(body)).not.toContain('secret');
      const told = results(body).map(([, text]) => text);
      if (moment > calling.length) expect(told).toEqual(['paid']);
      else if (runs) expect(told).toEqual([expect.stringContaining('may have run')]);
      else expect(told.join()).not.toMatch(/paid|may have run/);
    });
  });
});
