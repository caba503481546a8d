import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';
import { awaitsReader, findParts } from '@ghost-ui/core/chat-model';
import { expect, test } from 'vitest';
import { createSubagentNester } from '../../../../src/adapters/ag-ui/subagents.js';
import { FINISHED, pauseOn, replay, say, STARTED } from '../../../integration/backends/support/ag-ui-events.js';
import { callEvents, openWith, throughJson } from '../shared/ag-ui-wire.js';

const open = openWith(createAgUiRuntime);
const by = (subagentRunId, events) => events.map((event) => ({ ...event, subagentRunId }));
const started = (subagentRunId, parentToolCallId?, parentSubagentRunId?) => ({
  type: 'SUBAGENT_STARTED',
  subagentRunId,
  name: subagentRunId,
  parentToolCallId,
  parentSubagentRunId,
});
const finished = (subagentRunId, outcome?) => ({ type: 'SUBAGENT_FINISHED', subagentRunId, outcome });
const suspended = (subagentRunId) => finished(subagentRunId, { type: 'suspended' });
const result = (toolCallId, content) => ({
  type: 'TOOL_CALL_RESULT',
  messageId: `result ${content}`,
  toolCallId,
  content,
});
const interleaved = (left, right) => left.flatMap((event, index) => [event, right[index]]);
const workOf = (name, to) => by(name, [...say('m', `I am ${name}.`), ...callEvents(JSON.stringify({ to }), 'c')]);

test('parallel sub-agents that use the same IDs stay apart, live, in their approvals and after a reload', async () => {
  const { fetch, bodies } = replay(
    [
      STARTED,
      ...callEvents('{}', 'c'),
      ...callEvents('{}', 'other'),
      started('left', 'c'),
      started('middle', 'other'),
      ...by('middle', callEvents('{}', 'inner', 'middle-message')),
      started('right', 'inner', 'middle'),
      ...interleaved(workOf('left', 'Ada'), workOf('right', 'Bob')),
      ...['left', 'right', 'middle'].map(suspended),
      pauseOn(
        { id: 'for-bob', reason: 'tool_call', toolCallId: 'c', subagentRunId: 'right' },
        { id: 'for-ada', reason: 'tool_call', toolCallId: 'c', subagentRunId: 'left' },
        { id: 'when', reason: 'input_required', message: 'When?', subagentRunId: 'middle' },
      ),
    ],
    [
      STARTED,
      started('right', 'inner'),
      ...by('right', [result('c', 'Paid')]),
      finished('right'),
      ...say('end', 'Done.'),
      FINISHED,
    ],
  );
  const first = open({ fetch });
  await first.ask('Go');
  const { chat } = open({ fetch, saved: throughJson(first.runtime.save()) });
  for (const shown of [first.chat, chat]) {
    const said = findParts<any>(shown.replies, (part) => part.type === 'text' || awaitsReader(part));
    expect(
      said.map(({ agent, part }) => [agent, part.text ?? part.prompt ?? `${part.approval.id} ${part.input.to}`]),
    ).toEqual([
      ['left', 'I am left.'],
      ['left', 'for-ada Ada'],
      ['right', 'I am right.'],
      ['right', 'for-bob Bob'],
      ['middle', 'When?'],
    ]);
  }

  await chat.decide('Ada', false);
  await chat.decide('Bob', true);
  const [{ path }] = findParts(chat.replies, ({ type }) => type === 'input-request');
  await chat.snapshot.inputRequests.respond({ requestId: 'when', revision: 0, values: { answer: 'Now' }, path });
  await chat.finished('Done.');
  expect(bodies[1].resume).toMatchObject([
    { interruptId: 'for-bob', payload: { approved: true } },
    { interruptId: 'for-ada', payload: { approved: false } },
    { interruptId: 'when', status: 'resolved' },
  ]);
  expect([chat.tool('Ada').state, chat.tool('Bob').output]).toEqual(['cancelled', 'Paid']);
});

test('a sub-agent that no call started writes in the thread, under its name', async () => {
  const { fetch } = replay([
    STARTED,
    started('Billing'),
    ...by('Billing', say('m', 'Hello.')),
    finished('Billing'),
    FINISHED,
  ]);
  const { chat, ask } = open({ fetch });
  await ask('Go');
  expect(chat.replies).toMatchObject([{ author: { name: 'Billing' }, parts: [{ text: 'Hello.' }] }]);
});

test("a sub-agent's failure shows in the reply, and the run goes on", async () => {
  const { fetch } = replay([
    STARTED,
    ...callEvents('{}', 'c'),
    started('Billing', 'c'),
    ...by('Billing', say('m', 'Looking.')),
    { type: 'SUBAGENT_ERROR', subagentRunId: 'Billing', message: 'No quota.' },
    result('c', 'Nothing found'),
    ...say('end', 'Done.'),
    FINISHED,
  ]);
  const first = open({ fetch });
  await first.ask('Go');
  for (const { chat } of [first, open({ fetch, saved: throughJson(first.runtime.save()) })]) {
    const errors = findParts<any>(chat.replies, ({ type }) => type === 'error');
    expect(errors.map(({ path, part }) => [path, part.message])).toEqual([[undefined, 'Billing: No quota.']]);
    expect(chat.snapshot.controller.status).toBe('ready');
  }
});

test('a token of a sub-agent changes only the messages around it, and looks into no other', () => {
  let reads = 0;
  const old = {
    id: 'old',
    content: 'Hello.',
    subagentRunId: 'Billing',
    get role() {
      reads++;
      return 'assistant';
    },
  };
  const caller = { id: 'caller', role: 'assistant', toolCalls: [{ id: 'c' }] };
  const events = [started('Billing'), started('left', 'c')];
  const nest: any = createSubagentNester(() => events);
  const saying = (content, subagentRunId = 'left') =>
    nest([old, caller, { id: 'm', role: 'assistant', subagentRunId, content }]);
  const before = saying('One');
  reads = 0;
  const after = saying('One two');
  expect([reads, after[0] === before[0]]).toEqual([0, true]);
  expect([before, after].map(([, { subagents }]) => subagents.get('c').natives[0].content)).toEqual(['One', 'One two']);
  expect(saying('Moved', 'Billing').map(({ id }) => id)).toEqual(['old', 'caller', 'm']);
});
