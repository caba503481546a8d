import { expect, test, vi } from 'vitest';
import { readCompletion } from '../../../../src/adapters/openai/chat/stream.js';
import { chunk, COMPLETED, item, message, play, sse } from './streams.js';

const shapeOf = ({ parts }) => parts.map((part) => part.text ?? `${part.type} ${part.sourceId ?? part.url}`);

function createTools() {
  const ran = [];
  const tool = (name) => ({ execute: ({ to = 'nobody' }) => ran.push(`${name} ${to}`) });
  return { ran, tools: { pay: tool('pay'), ring: tool('ring') } };
}

const piece = (text, name?, more = {}) => ({ function: { name, arguments: text }, ...more });
const FIRST = { id: '1', index: 0 };

test.for([
  [
    'a last chunk that repeats the call',
    [piece('{"to": "a"}', 'pay', FIRST), piece('{"to":"a"}', 'pay', FIRST)],
    ['pay a'],
  ],
  ['empty arguments before the real ones', [piece('{}', 'pay', FIRST), piece('{"to":'), piece('"a"}')], ['pay a']],
  ['empty arguments and the name again', [piece('{}', 'pay', FIRST), piece('{"to":"a"}', 'pay', FIRST)], ['pay a']],
  ['empty arguments after the real ones', [piece('{"to":"a"}', 'pay', FIRST), piece('{}')], ['pay a']],
  ['two names and no IDs', [piece('', 'ring'), piece('', 'pay'), piece('{"to":"a"}')], ['ring nobody', 'pay a']],
  [
    'pieces that take turns and have no index',
    [piece('', 'pay', { id: '1' }), piece('', 'ring', { id: '2' }), piece('{"to":"a"}', null, { id: '1' })],
    ['pay a', 'ring nobody'],
  ],
])('runs each call once, with its own arguments, after %s', async ([, deltas, expected]) => {
  const { ran, tools } = createTools();
  const first = [...deltas.map((delta) => chunk({ tool_calls: [delta] })), chunk({}, 'tool_calls')];
  await play([first, [chunk({ content: 'Done.' }, 'stop')]], { tools });
  expect(ran).toEqual(expected);
});

test('long arguments are not parsed again for each piece that repeats the name', async () => {
  const pieces = ['{"to":"', ...Array(300).fill('long '), '"}'];
  const first = [...pieces.map((text) => chunk({ tool_calls: [piece(text, 'pay', FIRST)] })), chunk({}, 'tool_calls')];
  const parse = vi.spyOn(JSON, 'parse');
  await play([first, [chunk({ content: 'Done.' }, 'stop')]], { tools: createTools().tools });
  const parsed = parse.mock.calls.filter(([text]) => text.startsWith('{"to"')).length;
  parse.mockRestore();
  expect(parsed).toBeLessThan(10);
});

test('a text and its citations are written in one step, so that a Stop or a save cannot cut it', async () => {
  const response = new Response(sse([chunk({ content: 'One[1] two[1]: end' }, 'stop', { citations: ['/a'] })]));
  const steps = [];
  for await (const step of readCompletion(response, {})) steps.push(shapeOf({ parts: [step].flat() }));
  expect(steps).toEqual([['One[1] two[1]: end'], ['One', 'citation /a', ' two', 'citation /a', ': end', 'source /a']]);
});

const API = { api: 'responses', classifyReasoning: () => 'summary' };
const DONE = [item(0, message('Done.')), COMPLETED];
const event = (type, more) => ({ type: `response.${type}`, ...more });
const call = (to) => ({ type: 'function_call', call_id: to, name: 'pay', arguments: JSON.stringify({ to }) });
const THOUGHT = { type: 'reasoning', id: 'rs', summary: [{ text: 'Hm.' }] };
const OUTPUT = [THOUGHT, { ...message('Paying.'), id: 'msg' }, call('a'), call('b')];
const completed = (response) => ({ ...COMPLETED, response });

test.for([
  [
    'no output_index',
    [
      event('reasoning_text.delta', { item_id: 'rs', delta: 'Hm.' }),
      event('output_text.delta', { item_id: 'msg', delta: 'Paying.' }),
      ...['a', 'b'].flatMap((to) => [
        event('output_item.added', { item: { ...call(to), arguments: '' } }),
        event('function_call_arguments.delta', { item_id: to, delta: call(to).arguments }),
      ]),
      ...OUTPUT.map((done) => item(undefined, done)),
    ],
  ],
  [
    'one index for all',
    OUTPUT.flatMap((done) => [event('output_item.added', { output_index: 0, item: done }), item(0, done)]),
  ],
  ['each item finished twice', OUTPUT.flatMap((done, index) => [item(index, done), item(index, done)])],
  [
    'a text that is never finished',
    [item(0, THOUGHT), event('output_text.delta', { output_index: 1, delta: 'Paying.' })],
  ],
  ['items only in the last event', []],
])('reads a response with %s', async ([, events]) => {
  const { ran, tools } = createTools();
  const { chat, bodies } = await play([[...events, completed({ output: OUTPUT })], DONE], { ...API, tools });
  expect(ran).toEqual(['pay a', 'pay b']);
  expect(chat.replies[0].parts.map((part) => part.text ?? part.toolCallId)).toEqual([
    'Hm.',
    'Paying.',
    'a',
    'b',
    'Done.',
  ]);
  expect(bodies[1].input.slice(1, -2)).toEqual(OUTPUT);
});

test("an annotation's place counts from the start of its own block", async () => {
  const content = [
    ...message('One. ').content,
    ...message('Two.', [{ url: '/a', start_index: 0, end_index: 3 }]).content,
  ];
  const { reply } = await play([[item(0, { type: 'message', content }), COMPLETED]], API);
  expect(shapeOf(reply)).toEqual(['One. Two', 'citation /a', '.', 'source /a']);
});

test.for([
  ['for no known reason', event('incomplete', { response: { incomplete_details: null } })],
  ['with the status failed', completed({ status: 'failed', error: { message: 'Overloaded.' } })],
])('a response that ends early %s has failed, and runs no tool', async ([, last]) => {
  const { ran, tools } = createTools();
  const { reply } = await play([[item(0, message('The first')), item(1, call('a')), last]], { ...API, tools });
  expect([reply.ending, reply.parts[0].text, ran]).toEqual(['failed', 'The first', []]);
});

const SEALED = { ...THOUGHT, encrypted_content: 'sealed' };
const PICTURE = { type: 'image_generation_call', id: 'ig', result: 'aGk=' };

test.for([
  [
    'refer to what the server has not stored',
    false,
    [THOUGHT, PICTURE, SEALED, message('Here.')],
    [SEALED, message('Here.')],
  ],
  ['are thoughts that led to nothing', true, [THOUGHT, message('Here.'), THOUGHT], [THOUGHT, message('Here.')]],
])('items that %s are not sent back', async ([, store, output, expected]) => {
  const { chat, bodies } = await play([[completed({ store, output })], DONE], API);
  await chat.snapshot.controller.send({ text: 'More' });
  expect(bodies[1].input.slice(1, -1)).toEqual(expected);
});

test('a function that the server ran itself is not run again, and has one output', async () => {
  const { ran, tools } = createTools();
  const output = [call('a'), { type: 'function_call_output', call_id: 'a', output: 'paid' }, message('Paid.')];
  const { chat, bodies } = await play([[completed({ output })], DONE], { ...API, tools });
  await chat.snapshot.controller.send({ text: 'More' });
  expect([ran, bodies[1].input.slice(1, -1)]).toEqual([[], output]);
});
