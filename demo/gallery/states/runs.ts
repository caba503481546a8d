import '../../../elements/parts/plan/define.js';
import type { ChatMessage, ChatPart } from '../../../src/chat-model.js';
import type { PlanItem } from '../../../src/index.js';
import type { Exhibit, State } from '../state.js';
import { message, text, tool } from './samples.js';

const todos: PlanItem[] = [
  { content: 'Find where sessions expire', status: 'completed' },
  { content: 'Compare the expiry in seconds', status: 'in_progress' },
  { content: 'Run the tests', status: 'pending' },
  { content: 'Rewrite the session store', status: 'cancelled' },
];

const done = (name: string, input: object, output = 'OK') => tool(name, 'output', { input, output });
const firstSteps = [
  text('I will look at how sessions expire.'),
  done('grep', { pattern: 'expiresAt' }),
  done('read_file', { path: 'src/auth.ts' }),
  done('read_file', { path: 'src/session.ts' }),
];
const edit = done('edit_file', { path: 'src/auth.ts', old_string: 'now > expiry', new_string: 'now / 1000 > expiry' });
const failure = tool('bash', 'error', { input: { command: 'npm run lint' }, error: 'Missing script\nExit code 1' });
const lastSteps = [edit, failure, done('bash', { command: 'npm test' }, '\u001b[32m12 passed\u001b[0m')];
const answer = text('The expiry was in seconds and the clock in milliseconds. All 12 tests pass now.');

/** A message for each step, as AG-UI and LangGraph give them. */
function thread(parts: readonly ChatPart[], last: Partial<ChatMessage> = {}): ChatMessage[] {
  const more = (index: number) => ({ workTime: { ms: 125_000 }, ...(index === parts.length - 1 && last) });
  const steps = parts.map((part, index) => message(`step-${index}`, 'assistant', [part], more(index)));
  return [message('task', 'user', 'Why are people signed out at once?'), ...steps];
}

const LINE = '[part=run] button';
const finished: State = {
  name: 'Finished run',
  box: 'short',
  shows: LINE,
  properties: { messages: thread([...firstSteps, ...lastSteps, answer]) },
};
const going = [...firstSteps, done('write_todos', { todos }), { ...edit, state: 'running' } as const];
const many = Array.from({ length: 150 }, (_, index) => done('read_file', { path: `src/locales/${index + 1}.json` }));

export const runStates: readonly State[] = [
  {
    name: 'Run with a plan',
    box: 'tall',
    shows: '[part=plan-item]',
    properties: { messages: thread(going, { status: 'streaming' }) },
  },
  finished,
  { ...finished, name: 'Opened run', box: 'tall', shows: '[part=run] [aria-expanded=true]', clicks: [LINE] },
  {
    name: 'Long run',
    box: 'tall',
    shows: '.show-all',
    clicks: [LINE],
    properties: { messages: thread([...many, answer]) },
  },
];

export const plan: Exhibit = {
  tag: 'ghost-plan',
  title: 'Plan',
  summary: 'An agent’s to-do list. A thread keeps it above the composer while it has open items.',
  states: [
    { name: 'At work', shows: '.spin', attributes: { running: '' }, properties: { items: todos } },
    { name: 'Paused', shows: '[part=plan-item]', properties: { items: todos } },
    { name: 'Folded', shows: '[aria-expanded=false]', attributes: { folded: '' }, properties: { items: todos } },
  ],
};
