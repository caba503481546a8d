import type {
  ActivityState,
  InputField,
  ToolApproval,
  ToolPart,
  UnconfirmedDecision,
} from '../../../src/chat-model.js';
import type { Exhibit, State } from '../state.js';
import { booking, tool } from './samples.js';
import { approvalStates } from './subagents.js';

const LINE = '[part=summary]';
const input = { from: 'Lisbon', to: 'Porto' };

const line = (name: string, part: ToolPart): State => ({ name, shows: LINE, properties: { tool: part } });
const opened = (state: State): State => ({ ...state, shows: '[part=value]', clicks: [LINE] });

const tools: Exhibit = {
  tag: 'ghost-tool',
  title: 'Tool',
  summary: 'A quiet line that opens to the input and output. Each state has its own word and icon.',
  states: [
    opened(line('Done', tool('search_routes', 'output', { input, output: { routes: 3, fastest: 'AP 131' } }))),
    line('Preparing', tool('search_routes', 'input-streaming')),
    line('Requested', tool('search_routes', 'input', { input })),
    line('Running', tool('search_routes', 'running', { input })),
    opened(line('Failed', tool('search_routes', 'error', { input, error: 'The timetable service timed out.' }))),
    line('Cancelled', tool('search_routes', 'cancelled', { input })),
  ],
};

const request = (approval?: Partial<ToolApproval>, more?: Partial<ToolPart>) =>
  tool('book_tickets', 'approval', { input: booking, approval: { id: 'a1', state: 'pending', ...approval }, ...more });
const card = (name: string, part: ToolPart): State => ({
  ...line(name, part),
  shows: '[part=approve]:not([aria-disabled])',
});

const unknown = (more: Partial<UnconfirmedDecision>) =>
  request({ state: 'approved', unconfirmed: { stage: 'unknown', approved: true, ...more } }, { state: 'input' });

const editable = request({ description: 'These tickets cannot be refunded.', editable: Object.keys(booking) });

const approvals: Exhibit = {
  tag: 'ghost-tool-approval',
  title: 'Tool approval',
  summary: 'Shows all that is being approved, never takes focus, and folds to a receipt.',
  states: [
    card('Pending', request()),
    ...approvalStates,
    card(
      'Further choices',
      request({ reason: 'This charges your card.', choices: [{ id: 'always', label: 'Always allow' }] }),
    ),
    card('With a warning', editable),
    { ...card('Editing arguments', editable), shows: 'textarea', clicks: ['.edit'], interrupts: true },
    card('Hidden characters', request({}, { toolName: 'run_command', input: { command: 'open ticket\u202Efdp.sh' } })),
    { ...card('With a reason', request()), shows: 'input', clicks: ['.note button'], interrupts: true },
    {
      ...card('Sending', request()),
      shows: '[part=approve]:not(.live)',
      clicks: ['[part=approve]:not([aria-disabled])'],
    },
    { ...line('Held', request({ unconfirmed: { stage: 'held', approved: true } })), shows: '.undo' },
    {
      ...line('Held, with an edit', request({ unconfirmed: { stage: 'held', approved: true, input: { seats: 3 } } })),
      shows: '.edited',
    },
    { ...line('Outcome unknown', unknown({ repeatable: true })), shows: '.again' },
    {
      ...line('Sending again', unknown({ repeatable: true })),
      shows: '.confirmation .primary:not([aria-disabled])',
      clicks: ['.again'],
      interrupts: true,
    },
    line('Already decided', unknown({ alreadyDecided: true })),
    line('Approved', request({ state: 'approved' }, { state: 'output', output: 'Booked' })),
    line('Denied', request({ state: 'denied', reason: 'Too early.' })),
  ],
};

const fields: InputField[] = [
  {
    name: 'class',
    type: 'choice',
    label: 'Class',
    required: true,
    allowOther: true,
    options: [
      { value: 'Standard', description: 'From €34' },
      { value: 'First', description: 'From €47, with a meal' },
    ],
  },
  { name: 'date', type: 'date', label: 'Date', required: true },
  { name: 'seats', type: 'number', label: 'Seats', min: 1, max: 9 },
  { name: 'extras', type: 'choices', label: 'Extras', options: [{ value: 'Bicycle' }, { value: 'Pet' }] },
  { name: 'return', type: 'boolean', label: 'Return ticket' },
];
const ask = (more: object) => ({
  request: {
    type: 'input-request',
    requestId: 'q1',
    revision: 0,
    prompt: 'How would you like to travel?',
    state: 'pending',
    ...more,
  },
});

const questions: Exhibit = {
  tag: 'ghost-input-request',
  title: 'Input request',
  summary: 'A question from the agent, as a real form. It validates, sends one answer and folds to a receipt.',
  states: [
    { name: 'Form', shows: 'form', properties: ask({ fields }) },
    { name: 'Free answer', shows: 'form', properties: ask({}) },
    {
      name: 'Invalid',
      shows: '[aria-invalid]',
      properties: ask({ fields: fields.slice(0, 2) }),
      clicks: ['[part=submit]'],
      interrupts: true,
    },
    {
      name: 'Answered',
      shows: '[part=receipt]',
      properties: ask({
        fields: fields.slice(0, 3),
        state: 'answered',
        values: { class: 'First', date: '2026-05-08', seats: 2 },
      }),
    },
    {
      name: 'Held',
      shows: '.undo',
      properties: ask({ unconfirmed: { stage: 'held', values: { answer: 'By train' } } }),
    },
    {
      name: 'Outcome unknown',
      shows: '.again',
      properties: ask({
        state: 'answered',
        values: { answer: 'By train' },
        unconfirmed: { stage: 'unknown', repeatable: true, values: { answer: 'By train' } },
      }),
    },
    { name: 'Cancelled', shows: '[part=receipt]', properties: ask({ state: 'cancelled' }) },
  ],
};

const thought = {
  type: 'reasoning',
  text: 'The flight takes an hour, but the airports add **two more**. Compare from door to door.',
};

const reasoning: Exhibit = {
  tag: 'ghost-reasoning',
  title: 'Reasoning',
  summary: 'A summary that is open while it streams and folds when done, unless the reader has toggled it.',
  states: [
    { name: 'Live', shows: 'strong', properties: { reasoning: { ...thought, streaming: true } } },
    { name: 'Done', shows: LINE, properties: { reasoning: thought } },
  ],
};

const STEPS = ['Read the timetable', 'Compare fares', 'Check seats'];
const progress = (state: ActivityState, ...steps: ActivityState[]) => ({
  activity: {
    type: 'activity',
    label: 'Planning the trip',
    state,
    steps: steps.map((state, index) => ({ label: STEPS[index], state })),
  },
});

const activity: Exhibit = {
  tag: 'ghost-activity',
  title: 'Activity',
  summary: 'Progress through a task, step by step.',
  states: [
    { name: 'Running', shows: 'li', properties: progress('running', 'complete', 'running', 'pending') },
    { name: 'Failed', shows: 'li', properties: progress('error', 'complete', 'error', 'cancelled'), clicks: [LINE] },
    { name: 'Done', shows: LINE, properties: progress('complete') },
  ],
};

export const agent = [tools, approvals, questions, reasoning, activity];
