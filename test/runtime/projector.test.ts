import { createProjector, NO_FACTS, withApproval, withFacts, withPart } from '@ghost-ui/core/adapter-kit';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { approvalTool, question, text } from './host.js';

const create = (more = {}) => createProjector({ draft: (record) => record, ...more });
const reply = (parts, more = {}) => ({ id: 'a', actor: 'assistant', parts, ...more });
const call = (more = {}) => ({ type: 'tool', toolCallId: 'call', toolName: 'search', state: 'input', ...more });
const result = (more = {}) => ({ type: 'tool-result', toolCallId: 'call', state: 'output', output: 7, ...more });
const say = (text, id?) => ({ type: 'text', text, id });
const partsOf = (parts, options?, run?) => create()([reply(parts)], run, options)[0].parts;

describe('a projection', () => {
  test('keeps IDs, order, dates, metadata and unknown data', () => {
    const more = { createdAt: new Date(5), metadata: new Map([['any', Symbol()]]) };
    const parts = [
      { type: 'source', id: 's' },
      say('One', 'own'),
      { type: 'unknown', raw: { novel: true } },
      { type: 'citation', sourceId: 's' },
      { type: 'file', mediaType: 'image/png', url: 'blob:1' },
      { type: 'data', name: 'weather', data: 3 },
      { type: 'activity', label: 'Reading', state: 'running' },
      { type: 'error', message: 'Oh' },
    ];
    const [user, assistant] = create()([
      { ...text('u', 'user'), createdAt: '2027-01-02', status: 'queued' },
      reply(parts, more),
    ]);
    expect(user).toMatchObject({ id: 'u', createdAt: '2027-01-02', status: 'queued' });
    expect(assistant).toEqual({ ...reply(parts, more), status: 'complete' });
    expect(assistant.metadata).toBe(more.metadata);
  });

  test('numbers anonymous texts by their order, through growth and insertions', () => {
    const ids = (parts) => partsOf(parts).flatMap((part) => (part.type === 'text' ? [part.id] : []));
    expect(ids([say('a'), say('b')])).toEqual(['text-0', 'text-1']);
    expect(ids([call(), say('a'), { type: 'source', id: 's' }, say('b grown')])).toEqual(['text-0', 'text-1']);
    expect(ids([say('b', 'second'), say('a', 'first')])).toEqual(['second', 'first']);
    expect(ids([say('restored', 'text-0'), say('new')])).toEqual(['text-0', 'text-1']);
  });

  test('marks only the last reply of a run as streaming, and an unfinished one with no run as disconnected', () => {
    const records = [text('a0', 'assistant'), text('u', 'user'), reply([], { unfinished: true })];
    const statuses = (run) => create()(records, run).map(({ status }) => status);
    expect(statuses({ running: true })).toEqual(['complete', 'complete', 'streaming']);
    expect(create()(records).at(-1)).toMatchObject({ status: 'error', ending: 'disconnected' });
    expect(statuses({ facts: withFacts(NO_FACTS, 'a', { status: 'error' }) })[2]).toBe('error');
  });
});

describe('references', () => {
  const thread = Array.from({ length: 200 }, (_, index) => text(`m${index}`, index % 2 ? 'user' : 'assistant'));

  test('a token projects one message, and replaces one part', () => {
    const draft = vi.fn((record) => record);
    const mapAuthor = vi.fn();
    const project = create({ draft });
    const withText = (body) => [...thread, reply([call({ input: { query: ['x'] } }), say('Intro'), say(body)])];
    const before = project(withText('He'), { running: true }, { mapAuthor });
    vi.clearAllMocks();
    const after = project(withText('Hello'), { running: true }, { mapAuthor });
    expect([draft.mock.calls.length, mapAuthor.mock.calls.length]).toEqual([1, 1]);
    expect(after.filter((message, index) => message !== before[index])).toHaveLength(1);
    expect(after.at(-1).parts.map((part, index) => part === before.at(-1).parts[index])).toEqual([true, true, false]);
  });

  test('survive a deep copy, new option functions, older history and an inserted part', () => {
    const project = create();
    const records = [...thread, reply([say('a'), call({ input: { at: new Date(1) } })])];
    const before = project(records);
    expect(project(structuredClone(records), {}, { mapData: () => undefined })).toBe(before);
    const longer = project([text('older', 'user'), ...records]);
    expect(before.every((message, index) => message === longer[index + 1])).toBe(true);
    const { parts } = project([reply([{ type: 'source', id: 's' }, ...records.at(-1).parts])])[0];
    expect(parts[1]).toBe(before.at(-1).parts[0]);
    expect(parts[2]).toBe(before.at(-1).parts[1]);
  });

  test('follow a record that is changed in place only when told to', () => {
    const project = create({ draft: (record) => reply([say(record.body)]) });
    const record = { body: 'He' };
    const before = project([record]);
    record.body = 'Hello';
    expect(project([record])).toBe(before);
    expect(project([record], { mutated: () => true })[0].parts[0].text).toBe('Hello');
  });

  test('never make a cached projection differ from a fresh one', () => {
    const part = fc.constantFrom(
      say('a'),
      say('b'),
      call(),
      result(),
      result({ state: 'error' }),
      approvalTool(),
      question(),
      null,
    );
    const record = fc.oneof(
      {
        weight: 9,
        arbitrary: fc.record({
          id: fc.constantFrom(...'abcde'),
          actor: fc.constantFrom('user', 'assistant'),
          parts: fc.array(part, { maxLength: 3 }),
        }),
      },
      fc.constantFrom(null, 7, {}),
    );
    const edit = fc.record({
      at: fc.nat(5),
      remove: fc.nat(1),
      add: fc.array(record, { maxLength: 2 }),
      running: fc.boolean(),
      stop: fc.constantFrom(...'abxyz'),
    });
    fc.assert(
      fc.property(fc.array(edit, { minLength: 5, maxLength: 15 }), (edits) => {
        const project = create({ approvalsExpire: true });
        let records = [];
        let facts = NO_FACTS;
        for (const { at, remove, add, running, stop } of edits) {
          // A token keeps the record's ID and place.
          const grown = records[at]?.parts && { ...records[at], parts: [...records[at].parts, say('more')] };
          records = grown && !add.length ? records.with(at, grown) : records.toSpliced(at, remove, ...add);
          if (stop < 'x') facts = withFacts(facts, stop, { status: running ? undefined : 'stopped' });
          const messages = project(records, { running, facts });
          expect(messages).toEqual(create({ approvalsExpire: true })(records, { running, facts }));
          expect(new Set(messages.map(({ id }) => id)).size).toBe(messages.length);
        }
      }),
      { seed: 4, numRuns: 400 },
    );
  });
});

describe('tools', () => {
  test("get their results at the call's position, from the nearest earlier call", () => {
    const messages = create()([
      reply([say('Before'), call(), say('After')]),
      reply([result()], { id: 'r1' }),
      reply([call()], { id: 'b' }),
      reply([result({ state: 'error', output: undefined, error: 'No' })], { id: 'r2' }),
    ]);
    expect(messages.map(({ id }) => id)).toEqual(['a', 'b']);
    expect(messages[0].parts[1]).toEqual(call({ state: 'output', output: 7 }));
    expect(messages[1].parts[0]).toEqual(call({ state: 'error', error: 'No' }));
  });

  test('keep a result with no earlier call as unknown', () => {
    const [orphan, later] = create()([reply([result()]), reply([call()], { id: 'b' })]);
    expect(orphan.parts).toEqual([{ type: 'unknown', raw: result() }]);
    expect(later.parts[0].state).toBe('input');
  });

  test.for([
    call({ toolCallId: '' }),
    call({ toolName: undefined }),
    call({ state: 'done' }),
    call({ state: 'approval' }),
    approvalTool({ id: undefined }),
    approvalTool({ state: 'maybe' }),
    question({ revision: -1 }),
    question({ requestId: undefined }),
    say(undefined),
    null,
    'text',
  ])('and other malformed parts are read-only: %j', (part) => {
    expect(partsOf([part])).toEqual([{ type: 'unknown', raw: part }]);
  });

  test('read as denied whatever result follows', () => {
    const facts = withApproval(NO_FACTS, 'a', 'call', { id: 'approval', state: 'denied' });
    for (const state of ['output', 'error']) {
      const [tool] = partsOf([call(), result({ state, error: 'Denied' })], {}, { facts, running: true });
      expect(tool).toEqual(call({ state: 'cancelled', approval: { id: 'approval', state: 'denied' } }));
    }
    expect(partsOf([call()], {}, { facts: withApproval(facts, 'a', 'call', undefined) })).toEqual([call()]);
  });

  test('do not succeed by being approved, nor by their run ending', () => {
    expect(partsOf([approvalTool({ state: 'approved' })])[0].state).toBe('approval');
    for (const state of ['error', 'cancelled']) expect(partsOf([call({ state })])[0].state).toBe(state);
  });

  test('run only while their run does, and are not called cancelled by a stop', () => {
    expect(partsOf([call()], {}, { running: true })[0].state).toBe('running');
    expect(partsOf([call()])[0].state).toBe('input');
    const facts = withFacts(NO_FACTS, 'a', { status: 'stopped' });
    expect(partsOf([call({ state: 'running' })], {}, { facts })[0].state).toBe('input');
  });

  test('and questions expire with the next message only where the backend drops them', () => {
    const states = (project, next) =>
      project([reply([approvalTool(), question()]), next])[0].parts.map(({ state }) => state);
    const next = text('u', 'user');
    expect(states(create({ approvalsExpire: true }), next)).toEqual(['cancelled', 'cancelled']);
    expect(states(create({ approvalsExpire: true }), { ...next, status: 'queued' })).toEqual(['approval', 'pending']);
    expect(states(create(), next)).toEqual(['approval', 'pending']);
  });
});

describe('bad records', () => {
  test.for([null, 7, {}, reply([], { id: '' }), reply(null), reply([], { actor: 'robot' })])(
    'show as an error beside the rest of the thread: %j',
    (record) => {
      const project = create({ draft: (native) => ({ id: native.id, actor: native.actor, parts: native.parts }) });
      const [, bad, after] = project([text('u', 'user'), record, text('b', 'assistant')]);
      expect(bad).toMatchObject({ status: 'error', parts: [{ type: 'error' }, { type: 'unknown', raw: record }] });
      expect(after.status).toBe('complete');
    },
  );

  test("include one that the application's mapper throws on", () => {
    const mapData = () => JSON.parse('{');
    const messages = create()([text('u', 'user'), reply([{ type: 'data', name: 'x', data: 1 }])], {}, { mapData });
    expect(messages.map(({ id, status }) => [id, status])).toEqual([
      ['u', 'complete'],
      ['a', 'error'],
    ]);
  });

  test('that are copies show once', () => {
    expect(create()([reply([say('Hi')]), text('u', 'user'), reply([say('Hi')])]).map(({ id }) => id)).toEqual([
      'u',
      'a',
    ]);
  });

  test('that reuse an ID all show, and only the newest can be decided', () => {
    const messages = create()([reply([approvalTool(), say('Old')]), reply([approvalTool()])]);
    expect(messages.map(({ id, parts }) => [id, parts[0].state])).toEqual([
      ['a~1', 'cancelled'],
      ['a', 'approval'],
    ]);
  });

  test('with cycles are projected, and their changes are seen', () => {
    const cyclic = (label) => {
      const value = {};
      return Object.assign(value, { left: value, right: [value], label });
    };
    const project = create();
    project([reply([call({ input: cyclic('old') })])]);
    expect(project([reply([call({ input: cyclic('new') })])])[0].parts[0].input.label).toBe('new');
  });
});

describe('options', () => {
  const data = { type: 'data', name: 'status', data: 'Reading' };
  const thought = { type: 'reasoning', text: 'Hmm', streaming: true };

  test('mapData replaces, keeps or drops a data part', () => {
    const activity = { type: 'activity', label: 'Reading', state: 'running' };
    expect(partsOf([data], { mapData: () => activity })).toEqual([activity]);
    expect(partsOf([data], { mapData: () => [activity, data] })).toEqual([activity, data]);
    expect(partsOf([data], { mapData: () => undefined })).toEqual([data]);
    expect(partsOf([data], { mapData: () => null })).toEqual([]);
    const facts = withPart(NO_FACTS, 'a', { ...data, id: 'beside' });
    expect(partsOf([], { mapData: () => activity }, { facts })).toEqual([activity]);
  });

  test('mapInputRequest turns a settled call, or data, into a question', () => {
    const mapInputRequest = (part) => question({ prompt: part.state ?? part.data });
    expect(partsOf([call(), result(), data], { mapInputRequest }).map(({ prompt }) => prompt)).toEqual([
      'output',
      'Reading',
    ]);
  });

  test("mapAuthor and mapDelivery read the SDK's record", () => {
    const options = { mapAuthor: ({ by }) => ({ name: by }), mapDelivery: ({ receipt }) => receipt };
    const [message] = create({ draft: () => reply([]) })([{ by: 'Support', receipt: 'read' }], {}, options);
    expect(message).toMatchObject({ author: { name: 'Support' }, delivery: 'read' });
  });

  test('reasoning shows only as a classified summary, and stops streaming with its message', () => {
    for (const verdict of [undefined, 'private', true]) {
      expect(partsOf([thought, data], { classifyReasoning: () => verdict })).toEqual([data]);
    }
    expect(partsOf([thought], {}, { running: true })).toEqual([]);
    expect(create()([reply([thought])])).toEqual([]);
    const options = { classifyReasoning: () => 'summary' };
    expect(partsOf([thought], options, { running: true })).toEqual([thought]);
    expect(partsOf([thought], options)).toEqual([{ ...thought, streaming: false }]);
  });

  test('activity events lead their message, and added parts end it', () => {
    const event = { id: 'e', label: 'Searching', state: 'running' };
    const activityEvents = [
      { ...event, messageId: 'a' },
      { ...event, messageId: 'other' },
    ];
    const asked = withPart(NO_FACTS, 'a', question({ id: 'q' }));
    const facts = withPart(asked, 'a', question({ id: 'q', state: 'answered' }));
    expect(partsOf([data], { activityEvents }, { facts })).toEqual([
      { ...event, type: 'activity' },
      data,
      question({ id: 'q', state: 'answered' }),
    ]);
  });
});
