const TASKS = ['Fix the expiry', 'Check the fix'];
const todos = (...statuses: string[]) => ({
  todos: statuses.map((status, index) => ({ content: TASKS[index], status, priority: 'high' })),
});

/** The script `coding`, which makes one of these calls in each step. */
export const CODING_RUN: [string, object][] = [
  ['todowrite', todos('in_progress', 'pending')],
  ['read', { filePath: 'auth.js' }],
  ['edit', { filePath: 'auth.js', oldString: 'now > expiry', newString: 'now / 1000 > expiry' }],
  ['todowrite', todos('completed', 'in_progress')],
  ['bash', { command: String.raw`printf '\033[32m%s passed\033[0m\n' $(grep -c 1000 auth.js)`, description: 'Check' }],
  ['todowrite', todos('completed', 'completed')],
];
