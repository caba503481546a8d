// What the scripted model does. A script yields a tool call, gets that tool's real result, and returns its answer.

const TASKS = ['Find the failing test', 'Fix the discount', 'Run the tests again'];
const TEST = { command: 'npm test --silent' };
const FIX = {
  path: 'src/cart.js',
  old_string: '  const discount = percentOff;\n  return roundToCents(sum - discount);',
  new_string: '  const discount = (sum * percentOff) / 100;\n  return roundToCents(sum - discount);',
};

const call = (tool, input, say) => ({ tool, input, say });

function planWith(done) {
  const statusAt = (index) => (index < done ? 'completed' : index === done ? 'in_progress' : 'pending');
  return call('write_todos', { todos: TASKS.map((content, index) => ({ content, status: statusAt(index) })) });
}

function reportOn({ denied, error, command, exitCode }) {
  if (denied) return 'I did not run the tests.';
  if (error) return `The tests could not run: ${error}`;
  return exitCode ? `\`${command}\` fails, with exit code ${exitCode}.` : `\`${command}\` passes.`;
}

function* fix() {
  yield planWith(0);
  const report = yield call('agent-tester', { prompt: 'Run the tests' }, 'First I will see what fails.');
  if (report.error || !report.includes('fails')) {
    yield call('write_todos', { todos: [] });
    return `${report.error ?? report} So I have changed nothing.`;
  }
  yield planWith(1);
  yield call('read_file', { path: FIX.path });
  const edit = yield call('edit_file', FIX, 'The percentage is taken off as if it were an amount.');
  if (edit.denied) return `I have left \`${FIX.path}\` as it was.`;
  if (edit.error) return `The edit failed: ${edit.error}`;
  yield planWith(2);
  const run = yield call('bash', TEST);
  if (run.exitCode === 0) yield planWith(3);
  return `I changed the discount in \`${edit.path}\`:\n\n\`\`\`js\n${edit.with}\n\`\`\`\n\n${reportOn(run)}`;
}

function summaryOf(path, text) {
  if (text.error) return `I could not read \`${path}\`: ${text.error}`;
  const { length } = text.trim().split('\n');
  const names = [...text.matchAll(/export function (\w+)/g)].map(([, name]) => `\`${name}\``);
  return `\`${path}\` has ${length} ${length === 1 ? 'line' : 'lines'}, and exports ${names.join(', ') || 'nothing'}.`;
}

function* explain(paths) {
  const summaries = [];
  for (const path of paths) summaries.push(summaryOf(path, yield call('read_file', { path })));
  return summaries.join('\n\n');
}

export function* coder(prompt) {
  const paths = prompt.match(/(?<=(?:^|\s)@)[\w./-]*\w/g);
  if (/\bfix\b/i.test(prompt)) return yield* fix();
  if (paths) return yield* explain(paths);
  if (/\btests?\b/i.test(prompt)) return reportOn(yield call('bash', TEST));
  return 'I follow a script. Ask me to **fix** the failing test, to run the **tests**, or about a file that you pick with `@`.';
}

export function* tester() {
  return reportOn(yield call('bash', TEST));
}
