import type { ChatPart, ToolApproval, ToolPart } from '../../../src/chat-model.js';
import type { State } from '../state.js';
import { message, text, tool } from './samples.js';

const APPROVE = '[part=approve]:not([aria-disabled])';

const asking = (name: string, input: object, more?: Partial<ToolApproval>) =>
  tool(name, 'approval', { input, approval: { id: `allow-${name}`, state: 'pending', ...more } });

const task = (agent: string, description: string, parts: ChatPart[]): ToolPart =>
  tool('task', 'running', {
    toolCallId: agent,
    input: { description },
    agent,
    messages: [message('step', 'assistant', parts)],
  });

const search = tool('grep', 'output', { input: { pattern: 'expiresAt' }, output: 'src/auth.ts:12' });
const always = [{ id: 'always', label: 'Always allow', covers: ['bash: npm test *'] }];
const runTests = asking('bash', { command: 'npm test auth' }, { choices: always });
const edit = { path: 'src/auth.ts', old_string: 'return now > expiry;', new_string: 'return now / 1000 > expiry;' };

const thread = (parts: ChatPart[]) => [
  message('question', 'user', 'Why are people signed out at once?'),
  message('reply', 'assistant', parts),
];

/** States of `<ghost-tool-approval>`. */
export const approvalStates: readonly State[] = [
  { name: 'An edit', shows: APPROVE, properties: { tool: asking('edit_file', edit, { editable: ['new_string'] }) } },
  { name: 'Always allow', shows: APPROVE, properties: { tool: runTests } },
  {
    name: 'With content of the page',
    shows: APPROVE,
    text: 'This runs on the staging server.',
    properties: { tool: asking('bash', { command: 'npm run migrate' }) },
  },
];

/** States of `<ghost-thread>`. */
export const subagentStates: readonly State[] = [
  {
    name: 'A sub-agent',
    shows: 'ghost-subagent',
    box: 'tall',
    store: { messages: thread([task('explorer', 'Find the expiry check', [search, text('It is in `src/auth.ts`.')])]) },
    clicks: ['[part=summary]'],
  },
  {
    name: 'Sub-agents that ask',
    shows: '[part=approve-all]:not([aria-disabled])',
    box: 'tall',
    store: {
      messages: thread([
        task('tester', 'Reproduce the fault', [runTests]),
        task('auditor', 'Check the sessions', [asking('query', { sql: 'select count(*) from sessions' })]),
      ]),
    },
  },
];
