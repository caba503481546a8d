import { expect, test } from 'vitest';
import { chunk, play } from './streams.js';

const SUMMARY = { classifyReasoning: () => 'summary' };
const shapeOf = ({ parts }) => parts.map((part) => part.text ?? `${part.type} ${part.sourceId ?? part.url}`);

test("Mistral's blocks give thoughts and text", async () => {
  const events = [
    chunk({ content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Add.' }] }] }),
    chunk({ content: [{ type: 'text', text: 'It is ' }] }),
    chunk({ content: '4.' }, 'stop'),
  ];
  expect(shapeOf((await play([events])).reply)).toEqual(['It is 4.']);
  expect(shapeOf((await play([events], SUMMARY)).reply)).toEqual(['Add.', 'It is 4.']);
});

test.for([
  ['beside an empty reasoning_content', { reasoning_content: '', reasoning: 'Hm.' }],
  ['in reasoning_details alone', { reasoning_details: [{ type: 'reasoning.summary', summary: 'Hm.' }] }],
  ['in two fields at once', { reasoning: 'Hm.', reasoning_details: [{ type: 'reasoning.text', text: 'Hm.' }] }],
])('reads thoughts %s', async ([, delta]) => {
  expect(shapeOf((await play([[chunk(delta), chunk({ content: 'x' }, 'stop')]], SUMMARY)).reply)).toEqual(['Hm.', 'x']);
});

test("Perplexity's numbers lead to its sources, and an index in code stays", async () => {
  const more = { citations: ['/a', '/b'], search_results: [{ url: '/b', title: 'B' }] };
  const { reply } = await play([[chunk({ content: 'Tall[2][' }), chunk({ content: '1]. `x[1]` [9]' }, 'stop', more)]]);
  expect(shapeOf(reply)).toEqual(['Tall', 'citation /b', 'citation /a', '. `x[1]` [9]', 'source /a', 'source /b']);
  expect(reply.parts.at(-1).title).toBe('B');
});

test("Perplexity's related questions become follow-ups", async () => {
  const { reply } = await play([[chunk({ content: 'Tall.' }, 'stop', { related_questions: ['How tall?'] })]]);
  expect(reply.parts.at(-1)).toMatchObject({ type: 'data', name: 'follow-ups', data: ['How tall?'] });
});

test('annotations count code points, replace a written link, and give only a source where they have no place', async () => {
  const cite = (url, start_index, end_index) => ({
    type: 'url_citation',
    url_citation: { url, start_index, end_index },
  });
  const annotations = [cite('/a', 0, 7), cite('/b', 12, 21), cite('/c', 0, 0), cite('/a', 0, 999)];
  const { reply } = await play([[chunk({ content: '🗼 Tall. Old ([b](/b)).' }), chunk({ annotations }, 'stop')]]);
  expect(shapeOf(reply).slice(0, 5)).toEqual(['🗼 Tall.', 'citation /a', ' Old ', 'citation /b', '.']);
  expect(shapeOf(reply).slice(5)).toEqual(['source /a', 'source /b', 'source /c']);
});

test('a cited text stays whole in front of a picture that follows it', async () => {
  const images = [{ image_url: { url: 'data:image/png,' } }];
  const { reply } = await play([
    [chunk({ content: 'Tall[1]. Old.' }), chunk({ images }, 'stop', { citations: ['/a'] })],
  ]);
  expect(shapeOf(reply)).toEqual(['Tall[1]. Old.', 'file data:image/png,', 'source /a']);
});

test("OpenRouter's picture is a file", async () => {
  const url = 'data:image/webp;base64,aGk=';
  const { reply } = await play([[chunk({ images: [{ type: 'image_url', image_url: { url } }] }, 'stop')]]);
  expect(reply.parts).toEqual([{ type: 'file', mediaType: 'image/webp', url }]);
});

test.for([
  ['error', 'failed'],
  ['insufficient_system_resource', 'failed'],
  ['model_length', 'length'],
  ['MAX_TOKENS', 'length'],
  ['content_filter', 'filtered'],
])('the finish reason %s reads as %s, and keeps the text', async ([reason, ending]) => {
  const { reply } = await play([[chunk({ content: 'The first' }), chunk({}, reason), '[DONE]']]);
  expect([reply.ending, ...shapeOf(reply)]).toEqual([ending, 'The first']);
});

test.for([
  ['Gemini', [{ error: { code: 400, message: 'Bad key.' } }], 'Bad key.'],
  ['FastAPI', { detail: [{ loc: ['body', 'model'], msg: 'Field required' }] }, 'body.model: Field required'],
])("explains %s's error", async ([, body, detail]) => {
  expect((await play([Response.json(body, { status: 400 })])).error.message).toContain(detail);
});

test.for([
  ['after the last choice', { usage: { prompt_tokens: 7, completion_tokens: 5 } }],
  ["in Groq's own field", { x_groq: { usage: { prompt_tokens: 7, completion_tokens: 5 } } }],
])('reads usage %s, and counts a running total once', async ([, last]) => {
  const first = chunk({ content: 'x' }, 'stop', { usage: { prompt_tokens: 7, completion_tokens: 1 } });
  const { reply } = await play([[first, { choices: [], ...last }, '[DONE]']]);
  expect(reply.usage).toEqual({ inputTokens: 7, outputTokens: 5, contextTokens: 12 });
});
