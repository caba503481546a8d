import { FIX, SOURCE_PATH, TEST_PATH } from '../project.ts';
import { call, nextOf, say, type Step, type Turn } from './steps.ts';

const PLAN = ['Find why the total is wrong', 'Fix it and run the tests', 'Have the change reviewed'];

/** The plan with its first `done` items completed. */
function plan(done: number, isGivenUp = false): Step {
  const openStatus = (index: number) => (isGivenUp ? 'cancelled' : index === done ? 'in_progress' : 'pending');
  const todos = PLAN.map((content, index) => ({ content, status: index < done ? 'completed' : openStatus(index) }));
  return call('write_todos', { todos });
}

const runTests = call('bash', { command: 'npm test' });

const UP_TO_THE_EDIT = [
  [say('I will read the code first, and then reproduce the bug.'), plan(0)],
  [call('read_file', { path: SOURCE_PATH }), call('read_file', { path: TEST_PATH })],
  [runTests],
  [plan(1)],
  [say('Each line is rounded down by itself, so the total loses cents.'), call('edit_file', FIX)],
];

const IF_APPROVED = [
  [runTests],
  [plan(2)],
  [call('ask_reviewer', { description: 'Review the rounding change' })],
  [plan(3)],
  [
    say(
      `Fixed. \`${SOURCE_PATH}\` rounded each line down before adding them up, and now rounds once, at the end. ` +
        'All **3 tests pass**, and the reviewer found no other place that rounds.',
    ),
  ],
];

const IF_DENIED = [[plan(1, true)], [say('I left the file as it is, so one test still fails.')]];

export function fixBug({ results }: Turn): Step[] {
  const isDenied = results.some(({ type }) => type === 'execution-denied');
  return nextOf([...UP_TO_THE_EDIT, ...(isDenied ? IF_DENIED : IF_APPROVED)], results);
}

/** What the sub-agent does. */
export function review({ results }: Turn): Step[] {
  const verdict = say('`total` is the only place that rounds, and a test covers it.');
  return nextOf(
    [[call('grep', { pattern: 'Math.round' })], [call('read_file', { path: TEST_PATH })], [verdict]],
    results,
  );
}
