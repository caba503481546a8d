import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Probe } from '../../../../src/testing/probe.js';
import { createCartChat } from '../../../docs/examples/tools.js';
import { serve } from '../../../integration/backends/support/loopback.js';
import { describeBrowserTools } from '../browser-tools.js';
import { chunk, COMPLETED, item, message, play, sse } from './streams.js';

const APIS = {
  chat: {
    read: ({ tools, messages }) => ({
      tools: tools.map((tool) => tool.function),
      results: messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
    }),
    say: (content) => [chunk({ content }, 'stop')],
    call: (calls) => [
      ...calls.flatMap(({ id, name, input }, index) => [
        chunk({ tool_calls: [{ index, id, function: { name, arguments: '' } }] }),
        ...[...JSON.stringify(input)].map((piece) =>
          chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
        ),
      ]),
      chunk({}, 'tool_calls'),
    ],
  },
  responses: {
    read: ({ tools, input }) => ({
      tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
      results: input.filter(({ type }) => type === 'function_call_output').map(({ output }) => output),
    }),
    say: (text) => [item(0, message(text)), COMPLETED],
    call: (calls) => [
      ...calls.flatMap(({ id, name, input }, output_index) => [
        { type: 'response.output_item.added', output_index, item: { type: 'function_call', call_id: id, name } },
        { type: 'response.function_call_arguments.delta', output_index, delta: JSON.stringify(input) },
        item(output_index, { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) }),
      ]),
      COMPLETED,
    ],
  },
};

for (const [api, { read, say, call }] of Object.entries(APIS)) {
  describeBrowserTools(`openai ${api}`, ({ model, ...options }) => {
    async function fetch(_url, { body }) {
      try {
        const reply = model(read(JSON.parse(body)));
        return new Response(sse(typeof reply === 'string' ? say(reply) : call(reply)));
      } catch {
        return new Response('', { status: 503 });
      }
    }
    return createOpenAiRuntime({ url: '/v1', api, fetch, ...options });
  });
}

const DONE = [chunk({ content: 'Done.' }, 'stop')];
const whole = (to, more = {}) => ({ function: { name: 'pay', arguments: JSON.stringify({ to }) }, ...more });

test.for([
  ['no index', [whole('a', { id: '1' }), whole('b', { id: '2' })]],
  ['one index for all', [whole('a', { id: '1', index: 0 }), whole('b', { id: '2', index: 0 })]],
  ['one index and no ID', [whole('a', { id: '', index: 0 }), whole('b', { id: '', index: 0 })]],
  ['one ID for all', [whole('a', { id: '1', index: 0 }), whole('b', { id: '1', index: 1 })]],
  ['arguments as an object', ['a', 'b'].map((to) => ({ function: { name: 'pay', arguments: { to } } }))],
  [
    'the name in each piece',
    ['{"to":', '"a"}', '{"to":"b"}'].map((piece) => ({ index: 0, function: { name: 'pay', arguments: piece } })),
  ],
])('reads two calls with %s', async ([, deltas]) => {
  const first = [...deltas.map((delta) => chunk({ tool_calls: [delta] })), chunk({}, 'stop')];
  const { bodies } = await play([first, DONE], { tools: { pay: { execute: ({ to }) => to } } });
  const [, { tool_calls: calls }, ...results] = bodies[1].messages;
  expect(results).toEqual(
    ['a', 'b'].map((content, index) => ({ role: 'tool', tool_call_id: calls[index].id, content })),
  );
  expect(calls[0].id).not.toBe(calls[1].id);
});

test('an unknown name and broken arguments are errors that the model hears of', async () => {
  const pay = { execute: vi.fn() };
  const calls = [
    { id: '1', function: { name: 'constructor', arguments: '{}' } },
    { id: '2', function: { name: 'pay', arguments: '{"to": "a' } },
  ];
  const { bodies } = await play([[chunk({ tool_calls: calls }, 'tool_calls')], DONE], { tools: { pay } });
  expect(bodies[1].messages.slice(1)).toMatchObject([
    { tool_calls: [{}, { function: { arguments: '{}' } }] },
    { content: expect.stringContaining('no tool named') },
    { content: expect.stringContaining('arguments') },
  ]);
  expect(pay.execute).not.toHaveBeenCalled();
});

test('a call that the length limit cut is neither run nor sent back', async () => {
  const pay = { execute: vi.fn() };
  const { chat, bodies } = await play([[chunk({ tool_calls: [whole('a', { id: '1' })] }, 'length')], DONE], {
    tools: { pay },
  });
  await chat.snapshot.controller.send({ text: 'Again' });
  expect(bodies[1].messages).toEqual([{ role: 'user', content: 'Hello\n\nAgain' }]);
  expect(pay.execute).not.toHaveBeenCalled();
});

test('each step goes back with the signed thoughts that it came with, which no view gets', async () => {
  const extra_content = { google: { thought_signature: 'secret-signature' } };
  const piece = (more) => chunk({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] });
  const first = [
    ...[{ text: 'secret ' }, { text: 'plan' }, { signature: 'secret-seal' }].map(piece),
    chunk({ tool_calls: [whole('a', { id: '1', extra_content })] }, 'tool_calls', { usage: { prompt_tokens: 10 } }),
  ];
  const second = [
    chunk({ reasoning_content: 'secret too', content: '<think>secret aside</think>' }),
    chunk({ tool_calls: [whole('b', { id: '2' })] }, 'tool_calls', { usage: { prompt_tokens: 30 } }),
  ];
  const body = { tools: [{ type: 'web_search' }] };
  const { chat, bodies } = await play([first, second, DONE], { body, tools: { pay: { execute: () => 'paid' } } });
  expect(bodies[2].messages.slice(1)).toMatchObject([
    { reasoning_details: [{ text: 'secret plan', signature: 'secret-seal' }], tool_calls: [{ extra_content }] },
    { role: 'tool' },
    { reasoning_content: 'secret too', content: null },
    { role: 'tool' },
  ]);
  expect(bodies[2].tools.map(({ type }) => type)).toEqual(['web_search', 'function']);
  expect(JSON.stringify(chat.snapshot.messages)).not.toContain('secret');
  expect(chat.replies[0].usage).toEqual({ inputTokens: 40, contextTokens: 30 });
});

test('the example in the docs adds to the cart once the reader approves', async () => {
  const { say, call } = APIS.chat;
  const replies = [call([{ id: '1', name: 'add_to_cart', input: { product: 'tea' } }]), say('Added.')];
  const server = await serve(() => new Response(sse(replies.shift())));
  onTestFinished(() => server.close());
  const cart = [];
  const chat = new Probe(createCartChat(server.url, cart));
  await chat.snapshot.controller.send({ text: 'Tea, please' });
  await chat.idle();
  const [{ toolCallId, approval }] = chat.parts('tool');
  expect(cart).toEqual([]);
  const decision = { messageId: chat.replies[0].id, toolCallId, approvalId: approval.id, approved: true };
  await chat.snapshot.controller.respondToToolApproval(decision);
  await chat.finished('Added.');
  expect(cart).toEqual(['tea']);
});
