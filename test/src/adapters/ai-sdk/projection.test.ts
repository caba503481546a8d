import { aiSdkAdapter } from '@ghost-ui/core/adapters/ai-sdk';
import { describe, expect, test, vi } from 'vitest';

const identity = { threadId: 'garden', revision: 0 };
const reply = (parts, id = 'a') => ({ id, role: 'assistant', parts });
const bind = (messages, status = 'ready') => ({ messages, status, sendMessage() {}, setMessages() {} });
const project = (binding, options = {}) => aiSdkAdapter.getSnapshot(binding, { identity, ...options });
const partsOf = (parts, options?, status?) => project(bind([reply(parts)], status), options).messages[0].parts;
const tool = (state, more = {}) => ({
  type: 'tool-send-invoice',
  toolCallId: 'call',
  state,
  input: { to: 'x' },
  ...more,
});

test('maps each kind of part in order, and keeps the ones it does not know', () => {
  const unknown = [{ type: 'custom', kind: 'a.b' }, { type: 'steering-message', id: 's', parts: [] }, null];
  expect(
    partsOf([
      { type: 'step-start' },
      { type: 'reasoning', text: 'Private' },
      { type: 'reasoning-file', url: 'data:,private', mediaType: 'image/png' },
      { type: 'text', text: 'Hi' },
      { type: 'file', url: 'data:,', mediaType: 'text/plain', filename: 'a.txt' },
      { type: 'source-url', sourceId: 's1', url: 'https://example.com', title: 'Site' },
      { type: 'source-document', sourceId: 's2', mediaType: 'application/pdf', title: 'Paper' },
      { type: 'data-weather-map', id: 'w', data: 3 },
      { type: 'dynamic-tool', toolName: 'lookup', toolCallId: 'call', state: 'output-available', output: 1 },
      ...unknown,
    ]),
  ).toEqual([
    { type: 'text', id: 'text-0', text: 'Hi' },
    { type: 'file', url: 'data:,', mediaType: 'text/plain', name: 'a.txt' },
    { type: 'source', id: 's1', url: 'https://example.com', title: 'Site' },
    { type: 'source', id: 's2', title: 'Paper' },
    { type: 'data', id: 'w', name: 'weather-map', data: 3 },
    { type: 'tool', toolName: 'lookup', toolCallId: 'call', state: 'output', output: 1 },
    ...unknown.map((raw) => ({ type: 'unknown', raw })),
  ]);
});

test.for([
  ['input-streaming', {}, 'streaming', 'input-streaming'],
  ['input-available', {}, 'streaming', 'running'],
  ['input-available', {}, 'ready', 'input'],
  ['approval-requested', { approval: { id: 'x' } }, 'ready', 'approval', 'pending'],
  ['approval-responded', { approval: { id: 'x', approved: true } }, 'ready', 'input', 'approved'],
  ['approval-responded', { approval: { id: 'x', approved: false } }, 'streaming', 'cancelled', 'denied'],
  ['output-available', { preliminary: true }, 'streaming', 'running'],
  ['output-error', { errorText: 'No', approval: { id: 'x', approved: true } }, 'ready', 'error', 'approved'],
  ['output-denied', { approval: { id: 'x' } }, 'ready', 'cancelled', 'denied'],
])('maps the tool state %s %j while %s', ([native, more, status, state, approval]) => {
  const [part] = partsOf([tool(native, more)], {}, status);
  expect([part.toolName, part.state, part.approval?.state]).toEqual(['send-invoice', state, approval]);
});

test('makes malformed records read-only', () => {
  const bad = [
    tool('novel'),
    tool('approval-requested'),
    tool('input-available', { toolCallId: undefined }),
    { type: 'text' },
  ];
  expect(partsOf(bad).map(({ type }) => type)).toEqual(['unknown', 'unknown', 'unknown', 'unknown']);
  const { messages } = project(bind([null, { id: 'b', role: 'assistant' }, reply([])], 'streaming'));
  expect(messages.map(({ status }) => status)).toEqual(['error', 'error', 'streaming']);
});

test('reads a saved reply that never finished as disconnected', () => {
  expect(project(bind([reply([{ type: 'text', text: 'So', state: 'streaming' }])])).messages[0].ending).toBe(
    'disconnected',
  );
});

describe('citations', () => {
  const cite = (id, endIndex?) => ({ source: { id, url: `https://example.com/${id}` }, endIndex });
  const outline = (parts) => parts.map((part) => part.text ?? `${part.type} ${part.sourceId ?? part.id}`);

  test('stand after the words they support, and bring their sources once', () => {
    const citations = [cite('b'), cite('a', 4), cite('b', 4), cite('a', 900)];
    const parts = partsOf([
      { type: 'source-url', sourceId: 'a' },
      { type: 'text', text: 'One. Two.', citations },
      { type: 'text', text: 'Next' },
    ]);
    expect(outline(parts)).toEqual([
      'source a',
      'One.',
      'citation a',
      'citation b',
      ' Two.',
      'citation b',
      'citation a',
      'Next',
      'source b',
    ]);
    expect(parts.flatMap(({ type, id }) => (type === 'text' ? [id] : []))).toEqual([
      'text-0',
      'text-0-from-4',
      'text-0-from-9',
    ]);
  });

  const text = (text, state = 'done') => ({ type: 'text', text, state });
  const found = { type: 'source-url', sourceId: 'found', url: 'https://example.com', title: 'A page' };
  const cited = (sourceId) => ({ ...found, sourceId, providerMetadata: { anthropic: { citedText: 'Words' } } });

  test('join a text that Anthropic cut at each cited span, and list its source once', () => {
    const parts = [
      found,
      text('Facts:\n- '),
      text('Tall\n'),
      cited('1'),
      cited('2'),
      text('- **'),
      text('Old'),
      cited('3'),
      text('**'),
    ];
    expect(outline(partsOf(parts))).toEqual([
      'source found',
      'Facts:\n- Tall',
      'citation found',
      '\n- **Old',
      'citation found',
      '**',
    ]);
    expect(outline(partsOf(parts.filter(({ type }) => type === 'text')))).toEqual(['Facts:\n- Tall\n- **Old**']);
  });

  test('wait for the end of their span', () => {
    const parts = partsOf([text('It is '), text('330', 'streaming'), cited('1')], {}, 'streaming');
    expect(outline(parts)).toEqual(['It is 330', 'source 1']);
  });

  test('leave texts apart that stand alone, or are in two steps', () => {
    const parts = [text('One.'), found, text('Two.\n'), { type: 'step-start' }, text('Three.')];
    expect(outline(partsOf(parts))).toEqual(['One.', 'source found', 'Two.\n', 'Three.']);
  });

  test('never split a character', () => {
    expect(outline(partsOf([{ type: 'text', text: 'a🌍b', citations: [cite('s', 2)] }]))).toEqual([
      'a🌍',
      'citation s',
      'b',
      'source s',
    ]);
  });
});

test('follows a live message that is changed in place and is not the last, and projects no older one again', () => {
  const older = Array.from({ length: 50 }, (_, index) => reply([{ type: 'text', text: 'Old' }], `m${index}`));
  const live = { type: 'text', text: 'He', state: 'streaming' };
  const binding = bind([...older, reply([live]), { id: 'u', role: 'user', parts: [] }], 'streaming');
  const mapAuthor = vi.fn();
  project(binding, { mapAuthor, questionTools: ['ask'] });
  mapAuthor.mockClear();
  live.text = 'Hello';
  expect(project({ ...binding }, { mapAuthor, questionTools: ['ask'] }).messages.at(-2).parts[0].text).toBe('Hello');
  expect(mapAuthor.mock.calls.map(([{ id }]) => id)).toEqual(['a', 'u']);
});

test("returns the caller's identity, and declares only what the binding has", () => {
  const input = project({ messages: [], status: 'ready', sendMessage() {} }, { availability: { edit: 'Locked' } });
  const supported = Object.keys(input.capabilities).filter((name) => input.capabilities[name].support === 'supported');
  expect(input.identity).toBe(identity);
  expect(supported).toEqual(['send', 'edit']);
  expect(input.capabilities.edit).toMatchObject({ available: false, reason: 'Locked' });
});

test('shows activity events and inbound files, whatever its flags and capabilities say', () => {
  const activityEvents = [{ id: 'e', messageId: 'a', label: 'Searching', state: 'complete' }];
  const { messages, capabilities } = project(bind([reply([{ type: 'file', url: 'data:,', mediaType: 'a/b' }])]), {
    activityEvents,
  });
  expect(aiSdkAdapter.capabilities).toMatchObject({ activity: false, attachments: true });
  expect(capabilities.attachments.support).toBe('unsupported');
  expect(messages[0].parts.map(({ type }) => type)).toEqual(['activity', 'file']);
});
