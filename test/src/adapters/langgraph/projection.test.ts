import { projectLangGraph } from '@ghost-ui/core/adapters/langgraph';
import { ensureMessageInstances } from '@langchain/langgraph-sdk/ui';
import { expect, test } from 'vitest';

const call = (id: string, args: object, name = 'deploy') => ({ id, name, args });
const asking = (...tool_calls: object[]) => [
  { type: 'human', id: 'user', content: 'Go.' },
  { type: 'ai', id: 'reply', content: '', tool_calls },
];

function partsOf(messages: any[], value?: unknown, options = {}) {
  const interrupts = value === undefined ? [] : [{ id: 'stop', value }];
  const state = { messages: ensureMessageInstances(messages) as any, interrupts };
  return projectLangGraph(state, options).at(-1)!.parts as any[];
}

test('ties each action to the first open call with its name and arguments', () => {
  const parts = partsOf(
    asking(call('a', { to: 'x' }, 'look'), call('b', { to: 'y' }), call('c', { to: 'x' }), call('d', { to: 'x' })),
    {
      actionRequests: [
        { name: 'deploy', args: { to: 'x' } },
        { name: 'deploy', args: { to: 'x' } },
      ],
    },
  );
  expect(parts.map(({ approval }) => approval?.id)).toEqual([undefined, undefined, 'stop:0', 'stop:1']);
});

test('asks about an action that matches no call, and shows its own arguments', () => {
  const [tool, question] = partsOf(asking(call('a', { to: 'staging' })), {
    action_requests: [{ name: 'deploy', args: { to: 'production' } }],
  });
  expect(tool.approval).toBeUndefined();
  expect(question).toMatchObject({ type: 'input-request', prompt: expect.stringContaining('production') });
});

test('offers only the decisions that the graph allows', () => {
  const [tool, question] = partsOf(asking(call('a', {})), {
    action_requests: [{ name: 'deploy', args: {} }],
    review_configs: [{ action_name: 'deploy', allowed_decisions: ['approve', 'edit'] }],
  });
  expect(tool.approval).toBeUndefined();
  expect(question.fields[0].options).toEqual([{ value: 'approve', label: 'Approve' }]);
});

test('shows any other interrupt as a question, which the host can word', () => {
  const messages = asking().slice(0, 1);
  expect(partsOf(messages, { total: 5 })).toMatchObject([{ prompt: '{\n  "total": 5\n}', state: 'pending' }]);
  const mapInterrupt = ({ value }: any) => ({ prompt: `Pay ${value.total}?` });
  expect(partsOf(messages, { total: 5 }, { mapInterrupt })).toMatchObject([{ prompt: 'Pay 5?' }]);
});

test('tells a rejection from a tool that failed', () => {
  const result = (id: string, additional_kwargs = {}) => ({
    type: 'tool',
    id: `result-${id}`,
    tool_call_id: id,
    status: 'error',
    content: 'No.',
    additional_kwargs,
  });
  const mark = { lc_source: 'hitl_interrupt_decision', lc_data: { decision: 'reject' } };
  expect(partsOf([...asking(call('a', {}), call('b', {})), result('a', mark), result('b')])).toMatchObject([
    { state: 'cancelled', approval: { state: 'denied' } },
    { state: 'error', error: 'No.' },
  ]);
});

test('reads a denial that only its words mark, and not the same words from a tool that ran', () => {
  const content = 'User rejected the tool call for `deploy` with reason: Not today.';
  const result = (id: string, status: string) => ({
    type: 'tool',
    id: `result-${id}`,
    tool_call_id: id,
    status,
    content,
  });
  expect(
    partsOf([...asking(call('a', {}), call('b', {})), result('a', 'error'), result('b', 'success')]),
  ).toMatchObject([{ state: 'cancelled', approval: { state: 'denied', reason: 'Not today.' } }, { state: 'output' }]);
});

test("shows a provider's code and a search that failed as calls", () => {
  const content = [
    { type: 'executable_code', executable_code: 'print(2)' },
    { type: 'code_execution_result', code_execution_result: '2', outcome: 1 },
    { type: 'server_tool_use', id: 'search', name: 'web_search', input: {} },
    { type: 'web_search_tool_result', tool_use_id: 'search', content: { error_code: 'max_uses_exceeded' } },
  ];
  expect(partsOf([{ type: 'ai', id: 'reply', content }])).toMatchObject([
    { state: 'output', input: { code: 'print(2)' }, output: '2' },
    { state: 'error', error: 'max_uses_exceeded' },
  ]);
});

test("hides a provider's reasoning, and keeps blocks that it does not know", () => {
  const content = [
    { type: 'thinking', thinking: 'Private.' },
    { type: 'redacted_thinking', data: 'Sealed.' },
    { type: 'text', text: 'Hello.' },
    { type: 'hologram' },
  ];
  for (const response_metadata of [{}, { model_provider: 'anthropic' }]) {
    const parts = partsOf([{ type: 'ai', id: 'reply', content, response_metadata }]);
    expect(parts.map(({ type }) => type)).toEqual(['text', 'unknown']);
  }
});

test('asks about calls that share an ID as questions, each with its own arguments', () => {
  const actionRequests = ['staging', 'production'].map((to) => ({ name: 'deploy', args: { to } }));
  const parts = partsOf(asking(call('a', { to: 'staging' }), call('a', { to: 'production' })), { actionRequests });
  expect(parts.filter(({ approval }) => approval)).toEqual([]);
  expect(parts.filter(({ type }) => type === 'input-request')).toMatchObject([
    { requestId: 'stop:0', prompt: expect.stringContaining('staging') },
    { requestId: 'stop:1', prompt: expect.stringContaining('production') },
  ]);
});
