import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';
import { expect, test } from 'vitest';
import { MISSING_RESULT } from '../../../../runtime/adapter/tools.js';
import { COMPLETED, item, message, play } from './streams.js';

const API = { api: 'responses' };
const DONE = [item(0, message('Done.')), COMPLETED];
const REQUEST = { type: 'mcp_approval_request', id: 'r1', server_label: 'bank', name: 'pay', arguments: '{"to":"a"}' };
const CALL = { ...REQUEST, type: 'mcp_call', id: 'c1', approval_request_id: 'r1', output: 'paid' };

const decide = (chat, approved, reason?) =>
  chat.snapshot.controller.respondToToolApproval({
    messageId: chat.replies[0].id,
    toolCallId: 'r1',
    approvalId: 'r1',
    approved,
    reason,
  });

test('an api that is not known is refused at once', () => {
  expect(() => createOpenAiRuntime({ url: '/v1', api: 'assistants' })).toThrow(/"chat" or "responses"/);
});

test('shows summaries, hosted tools, a picture, citations and usage, and sends the items back', async () => {
  const summary = (type, summary_index, delta?) => ({
    type: `response.reasoning_summary_${type}`,
    summary_index,
    delta,
  });
  const items = [
    { type: 'reasoning', id: 'rs', encrypted_content: 'sealed' },
    { type: 'web_search_call', id: 'ws', status: 'completed', action: { query: 'tower' } },
    { type: 'code_interpreter_call', id: 'ci', status: 'failed', code: '1/0' },
    { type: 'shell_call', id: 'sh', call_id: 'k', action: { commands: ['ls'] } },
    { type: 'shell_call_output', call_id: 'k', output: [{ stdout: 'a' }] },
    { type: 'image_generation_call', id: 'ig', output_format: 'webp', result: 'aGk=' },
    message('Tall.', [{ type: 'file_citation', file_id: 'f', filename: 'a.pdf', index: 4 }]),
  ];
  const usage = { input_tokens: 9, output_tokens: 4, output_tokens_details: { reasoning_tokens: 3 }, total_tokens: 13 };
  const events = [
    ...[0, 1].flatMap((index) => [summary('part.added', index), summary('text.delta', index, `Part ${index}`)]),
    ...items.map((output, index) => item(index, output)),
    { ...COMPLETED, response: { usage } },
  ];
  const options = { api: 'Responses', system: 'Be brief.', classifyReasoning: () => 'summary' };
  const { chat, reply, bodies } = await play([events, DONE], options);
  expect(reply.parts).toMatchObject([
    { type: 'reasoning', text: 'Part 0\n\nPart 1' },
    { toolName: 'web_search', state: 'output', input: { query: 'tower' } },
    { toolName: 'code_interpreter', state: 'error', input: { code: '1/0' } },
    { toolName: 'shell', state: 'output', output: [{ stdout: 'a' }] },
    { toolName: 'image_generation', state: 'output' },
    { type: 'file', url: 'data:image/webp;base64,aGk=' },
    { text: 'Tall' },
    { type: 'citation', sourceId: 'f' },
    { text: '.' },
    { type: 'source', id: 'f', title: 'a.pdf' },
  ]);
  expect(reply.usage).toEqual({ inputTokens: 9, outputTokens: 4, reasoningTokens: 3, contextTokens: 13 });

  await chat.snapshot.controller.send({ text: 'More' });
  const kept = items.with(5, { type: 'image_generation_call', id: 'ig' });
  expect(bodies[1]).toEqual({
    instructions: 'Be brief.',
    input: [{ role: 'user', content: 'Hello' }, ...kept, { role: 'user', content: 'More' }],
    stream: true,
  });
});

test('an approved MCP call shows its result on the card that asked', async () => {
  const { chat, bodies } = await play([[item(0, REQUEST), COMPLETED], [item(0, CALL), COMPLETED], DONE], API);
  expect(chat.parts('tool')).toMatchObject([{ toolName: 'bank.pay', state: 'approval', input: { to: 'a' } }]);
  await decide(chat, true);
  await chat.idle();
  expect(chat.parts('tool')).toMatchObject([{ state: 'output', output: 'paid', approval: { state: 'approved' } }]);
  await chat.snapshot.controller.send({ text: 'More' });
  const approval = { type: 'mcp_approval_response', approval_request_id: 'r1', approve: true };
  expect(bodies[2].input.slice(1, -1)).toEqual([REQUEST, approval, CALL]);
});

test('a denial carries its reason', async () => {
  const { chat, bodies } = await play([[item(0, REQUEST), COMPLETED], DONE], API);
  await decide(chat, false, 'Too much');
  expect(bodies[1].input.at(-1)).toMatchObject({ approve: false, reason: expect.stringContaining('Too much') });
});

test.for([
  ['a lost response', new Response('', { status: 504 }), MISSING_RESULT.unknown],
  ['a stream that was cut after the result', [item(0, CALL)], 'paid'],
])('after %s, no later request approves the call again', async ([, reply, told]) => {
  const { chat, bodies } = await play([[item(0, REQUEST), COMPLETED], reply, DONE], API);
  await decide(chat, true);
  await chat.idle();
  await chat.snapshot.controller.send({ text: 'And?' });
  expect(bodies[2].input.slice(1, -1)).toMatchObject([{ type: 'function_call' }, { output: told }]);
});

test('a stream of chat completions is named as the wrong API', async () => {
  const { error } = await play([[{ choices: [{ delta: { content: 'Hi' } }] }, '[DONE]']], API);
  expect(error.code).toBe('not-an-api');
});

test("a call that is not a function's is never given to the browser's tools", async () => {
  const custom = (call_id) => ({ type: 'custom_tool_call', call_id, name: 'search', input: 'q' });
  const events = [item(0, custom('1')), item(1, message('Found.')), item(2, custom('2')), COMPLETED];
  const { chat, bodies } = await play([events], { ...API, tools: { search: { execute: () => 'ran' } } });
  expect(chat.parts('tool').map(({ state, output }) => output ?? state)).toEqual(['output', 'error']);
  expect(bodies).toHaveLength(1);
});
