import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { expect, test, vi } from 'vitest';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { text } from '../../../runtime/host.js';

const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const delta = (delta, finish_reason?) => data({ choices: [{ index: 0, delta, finish_reason }] });
const HI = delta({ content: 'Hi' });
const DONE = 'data: [DONE]\n\n';

async function ask(stream: string, options = {}, attachments = []) {
  const fetch = vi.fn(async () => new Response(stream));
  const chat = new Probe(createOpenAiRuntime({ url: '/v1', fetch, ...options }));
  await chat.snapshot.controller.send({ text: 'Hello', attachments });
  await chat.idle();
  const [url, { body }] = fetch.mock.calls[0];
  return { chat, url, body: JSON.parse(body), error: chat.snapshot.controller.error };
}

test.for([
  ['http://localhost:11434/v1', 'http://localhost:11434/v1/chat/completions'],
  ['/openai/v1/?api-version=2', '/openai/v1/chat/completions?api-version=2'],
  ['/v1/chat/completions', '/v1/chat/completions'],
  ['/api/chat?upstream=/v1', '/api/chat?upstream=/v1'],
  ['/v1beta/openai/', '/v1beta/openai/chat/completions'],
  ['/v1/openai', '/v1/openai/chat/completions'],
  ['http://v1', 'http://v1'],
])('%s posts to %s', async ([url, endpoint]) => expect((await ask(DONE, { url })).url).toBe(endpoint));

test('sends the instructions, the text of the thread and its files, but no reasoning, no empty reply and no two user turns in a row', async () => {
  const messages = [
    text('u', 'user', 'First'),
    { id: 'a', actor: 'assistant', parts: [{ type: 'reasoning', text: 'Private' }] },
  ];
  const file = (name, mediaType) => ({ id: name, name, mediaType, status: 'ready', file: new Blob(['abc']) });
  const options = {
    model: 'small',
    system: 'Be brief.',
    body: { temperature: 0, stream: false },
    messages,
    inlineFiles: true,
  };
  const { body, chat } = await ask(HI + DONE, options, [
    file('a.png', 'image/png'),
    file('b.pdf', 'application/pdf'),
    file('c.txt', 'text/plain'),
  ]);
  expect(body).toEqual({
    model: 'small',
    temperature: 0,
    stream: true,
    messages: [
      { role: 'system', content: 'Be brief.' },
      {
        role: 'user',
        content: [
          { type: 'image_url', image_url: { url: 'data:image/png;base64,YWJj' } },
          { type: 'file', file: { filename: 'b.pdf', file_data: 'data:application/pdf;base64,YWJj' } },
          { type: 'text', text: '<file name="c.txt">\nabc\n</file>' },
          { type: 'text', text: 'First\n\nHello' },
        ],
      },
    ],
  });
  expect(textOf(chat.snapshot.messages)).not.toContain('Be brief.');
});

test.for([
  ['[DONE] alone', HI + DONE],
  ['a finish reason alone', HI + delta({}, 'stop')],
  [
    'usage, nulls and other choices',
    data({ choices: [] }) + HI + delta(null) + data({ choices: [{ index: 1, delta: { content: 'No' } }] }) + DONE,
  ],
  ['a refusal', delta({ content: null, refusal: 'Hi' }) + DONE],
])('finishes well with %s', async ([, stream]) => {
  const { chat, error } = await ask(stream);
  expect([textOf(chat.replies), chat.replies[0].status, error]).toEqual(['Hi', 'complete', undefined]);
});

test.for([
  ['no end', HI, /connection was lost/],
  ['an error event', HI + data({ error: { message: 'Overloaded' } }) + DONE, /Overloaded/],
  ['an error as text', data({ error: 'Model not found' }), /Model not found/],
  ['a named error that is not JSON', 'event: error\ndata: Out of memory\n\n', /Out of memory/],
  ['an event that is not JSON', 'data: Hello\n\n', /not JSON/],
  ['no events', '{"message":"Hi"}', /\/v1\/chat\/completions did not answer with a chat stream/],
  ["another protocol's events", data({ type: 'text-delta', delta: 'Hi' }) + DONE, /did not answer with a chat stream/],
])('fails on %s', async ([, stream, cause]) => expect((await ask(stream)).error?.message).toMatch(cause));

test('says when the model was cut short, and keeps tool calls as unknown', async () => {
  const { chat } = await ask(HI + delta({ tool_calls: [{ id: 'c' }] }, 'length') + DONE);
  expect(chat.replies[0].ending).toBe('length');
  expect(chat.replies[0].parts).toMatchObject([
    { text: 'Hi' },
    { type: 'unknown', raw: { tool_calls: [{ id: 'c' }] } },
  ]);
});

test('a finish reason that is not known is no failure', async () => {
  const { chat, error } = await ask(HI + delta({}, 'eos') + DONE);
  expect([chat.replies[0].status, chat.replies[0].ending, error]).toEqual(['complete', undefined, undefined]);
});

test('thoughts that arrive in the text are neither shown nor sent back', async () => {
  const stream = ['<thi', 'nk>Private</th', 'ink>\n\n', 'A <think> tag'].map((content) => delta({ content })).join('');
  const messages = [text('u', 'user', 'First'), text('a', 'assistant', '<think>Earlier</think> Sure.')];
  const { chat, body } = await ask(stream + DONE, { messages });
  expect(chat.replies[0].parts).toMatchObject([{ type: 'text', text: 'A <think> tag' }]);
  expect(body.messages[1]).toEqual({ role: 'assistant', content: 'Sure.' });
});

test('text that a lone closing tag shows to be thoughts is taken back', async () => {
  const stream = ['Private', '.\n</th', 'ink>\n\n', 'Hi'].map((content) => delta({ content })).join('') + DONE;
  const messages = [text('u', 'user', 'First'), text('a', 'assistant', 'Earlier.\n</think>\n\nSure.')];
  const { chat, body } = await ask(stream, { messages });
  const written = ({ parts }) => parts.filter((part) => part.text).map((part) => [part.type, part.text]);
  expect(written(chat.replies[0])).toEqual([['text', 'Hi']]);
  expect(body.messages[1]).toEqual({ role: 'assistant', content: 'Sure.' });
  const shown = await ask(stream, { classifyReasoning: () => 'summary' });
  expect(written(shown.chat.replies[0])).toEqual([
    ['reasoning', 'Private.\n'],
    ['text', 'Hi'],
  ]);
});

test('a body that is a function is called for each request', async () => {
  const { body } = await ask(HI + DONE, { threadId: 'garden', body: async ({ threadId }) => ({ user: threadId }) });
  expect(body.user).toBe('garden');
});

test.for(['reasoning', 'reasoning_content'])('shows %s only as a classified summary', async (name) => {
  const stream = delta({ [name]: 'Hm' }) + delta({ [name]: 'm' }) + HI + DONE;
  expect((await ask(stream)).chat.parts('reasoning')).toEqual([]);
  expect((await ask(stream, { classifyReasoning: () => 'summary' })).chat.parts('reasoning')).toMatchObject([
    { text: 'Hmm' },
  ]);
});
