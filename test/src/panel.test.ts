import { describe, expect, test, vi } from 'vitest';
import { fileNameFor } from '../../elements/workspace/panel/download.js';
import { ArtifactList } from '../../elements/workspace/panel/list/artifact-list.js';
import { complete } from '../../elements/workspace/panel/list/read.js';
import { rulesFrom } from '../../elements/workspace/panel/rules.js';
import { markOf } from '../../src/adapters/a2a/marks.js';

const reply = (parts, more = {}): any => ({ id: 'reply', actor: 'assistant', parts, ...more });
const call = (input, more = {}) => ({
  type: 'tool',
  toolCallId: 'c',
  toolName: 'write',
  state: 'output',
  input,
  ...more,
});

function versionsIn(rules, ...messages) {
  const list = new ArtifactList(() => rulesFrom(rules), expect.unreachable);
  list.update(messages);
  return list.versions;
}

describe('the artifacts of a thread', () => {
  test('reads what follows a fence’s marks as the transcript does', () => {
    const text = '```HTML{1} title="Q&amp;A"\n<p>\n```';
    expect(versionsIn('code:html', reply([{ type: 'text', text }]))).toMatchObject([
      { artifact: { kind: 'html', title: 'Q&A', content: '<p>' } },
    ]);
  });

  test.each([
    [call({ title: 'Plan', content: 'x' }), { id: 'Plan', kind: 'markdown' }],
    [call({ title: 'Notes on Node.js', content: 'x' }), { kind: 'markdown' }],
    [call({ file_path: 'src/a.py', content: 'x' }), { id: 'src/a.py', kind: 'code', language: 'py' }],
    [call({ id: 'one', type: 'image/svg+xml', content: 'x' }), { id: 'one', kind: 'svg' }],
    [call({}, { output: { html: '<title>Game</title>' } }), { title: 'Game', kind: 'html' }],
    [
      { type: 'data', id: 'd', name: 'doc', data: [1] },
      { id: 'd', language: 'json', content: '[\n  1\n]' },
    ],
    [
      { type: 'file', mediaType: 'text/html', url: 'data:text/html;base64,w6k=' },
      { kind: 'html', content: 'é' },
    ],
    [
      { type: 'text', text: 'a,b', artifact: 'Sales', mediaType: 'text/csv' },
      { title: 'Sales', language: 'csv' },
    ],
  ])('reads %j', (part, artifact) => {
    expect(versionsIn('tool:write data:doc file', reply([part]))).toMatchObject([{ artifact }]);
  });

  test.each([
    call({ content: 'x' }, { state: 'error' }),
    call({ content: 7 }),
    call({ content: 'x' }, { toolName: 'other' }),
    { type: 'file', mediaType: 'text/html', url: '/report.html' },
    { type: 'file', mediaType: 'text/plain', url: 'data:text/plain;base64,/w==' },
    { type: 'text', text: 7, artifact: 'Broken' },
    null,
  ])('leaves %j in the transcript', (part) => {
    expect(versionsIn('tool:write file', reply([part]))).toEqual([]);
  });

  test('leaves marked parts alone when asked, and knows a fence that was cut off', () => {
    const parts = [{ type: 'text', text: '```html\n<p>', artifact: 'Report' }];
    const versions = versionsIn({ marked: false, 'code:html': true }, reply(parts, { status: 'stopped' }));
    expect(versions).toMatchObject([{ state: 'incomplete', artifact: { content: '<p>' } }]);
  });

  test.each([
    ['incomplete', 'stopped', [call({ content: 'x' }, { state: 'input' })]],
    ['incomplete', 'error', [call({ content: 'x' }, { state: 'input-streaming' })]],
    ['complete', 'error', [call({ content: 'x' })]],
    [
      'streaming',
      'streaming',
      [
        { type: 'text', text: '```html\n<p>' },
        { type: 'source', url: 'https://example.com' },
      ],
    ],
  ])('is %s in a reply whose status is %s', (state, status, parts) => {
    expect(versionsIn('tool:write code:html', reply(parts, { status }))).toMatchObject([{ state }]);
  });

  test('calls a rule once for a token, however many artifacts came before', () => {
    const rule = vi.fn(({ part }) => part.input);
    const list = new ArtifactList(() => ({ tool: rule }), expect.unreachable);
    const earlier = Array.from({ length: 50 }, (_, id) => reply([call({ content: 'old' })], { id: `m${id}` }));
    const done = call({ content: 'done' });
    const withToken = (content) => [...earlier, reply([done, call({ content }, { state: 'input-streaming' })])];
    list.update(withToken('a'));
    rule.mockClear();
    expect(list.update(withToken('ab'))).toEqual([]);
    expect(rule).toHaveBeenCalledOnce();
    expect(list.versions).toHaveLength(52);
  });
});

test.each([
  [{ title: '../../.bashrc', language: 'bash' }, 'File.sh'],
  [{ title: 'setup.exe' }, 'setup.txt'],
  [{ title: 'invoice.pdf.html' }, 'invoice pdf.html'],
  [{ title: 'a\u202Egnp: b?' }, 'a gnp b.md'],
  [{ title: 'CON' }, 'CON_.md'],
  [{ title: 'x'.repeat(500), language: 'constructor' }, `${'x'.repeat(60)}.txt`],
  [{ title: 'cat.hta', url: 'data:image/jpeg;base64,' }, 'cat.jpeg'],
])('saves %j under a safe name', (artifact, name) => {
  expect(fileNameFor(complete(artifact), 'File')).toBe(name);
});

test.each([
  ['Report', {}, { artifact: 'Report' }],
  ['', { mediaType: 'text/html' }, { artifact: true, mediaType: 'text/html' }],
  ['', { content: { $case: 'data', value: {} } }, { artifact: true }],
  ['result', { filename: 'a.md' }, { artifact: 'a.md' }],
  ['', {}, {}],
  ['agent_response', {}, {}],
])('marks the A2A artifact "%s" with %j unless it is an ordinary answer', (name, part, mark) => {
  expect(markOf({ name, parts: [{ content: { $case: 'text', value: 'x' }, ...part }] } as any, 0)).toEqual(mark);
});
