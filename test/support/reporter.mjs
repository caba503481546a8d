// A reporter for the element tests. It says nothing about a file that passes, and ends with the failures, so that the tail of a log names them.
import { relative } from 'node:path';
import { format } from 'node:util';

const MAX_LINES = 12;
const MAX_LINE_LENGTH = 400;

/** The tests of a suite and of the suites in it, each with its whole title. */
function testsOf(suite, titles = []) {
  if (!suite) return [];
  return [
    ...suite.tests.map((test) => ({ ...test, title: [...titles, test.name].join(' > ') })),
    ...suite.suites.flatMap((inner) => testsOf(inner, [...titles, inner.name])),
  ];
}

/** The first lines of a text, indented. */
function excerpt(text) {
  const lines = text.split('\n').filter((line) => line.trim());
  return lines.slice(0, MAX_LINES).map((line) => `    ${line.trim().slice(0, MAX_LINE_LENGTH)}`);
}

const nameOf = (session) => `[${session.browser.name}] ${relative('.', session.testFile)}`;

/** What failed in one file and one engine: its tests, or the file itself, as when it does not load. */
function failuresOf(session) {
  const failedTests = testsOf(session.testResults).filter(({ error }) => error);
  return [...session.errors.map((error) => ({ title: 'the file as a whole', error })), ...failedTests];
}

/** What may explain the failures of a session: stacks, compared values, the console and missing files. */
function detailsOf(session) {
  const lines = failuresOf(session).flatMap(({ title, error: { stack, actual, expected } }) => [
    `  ${title}`,
    ...excerpt(stack ?? ''),
    ...(expected === undefined ? [] : ['  Expected:', ...excerpt(format(expected))]),
    ...(actual === undefined ? [] : ['  Actual:', ...excerpt(format(actual))]),
  ]);
  const logs = session.logs.map((values) => format(...values));
  if (logs.length) lines.push('  Console:', ...excerpt(logs.join('\n')));
  if (session.request404s.length) lines.push('  Not found:', ...excerpt(session.request404s.join('\n')));
  return [nameOf(session), ...lines, ''];
}

function totalsOf(engine, sessions) {
  const own = sessions.filter(({ browser }) => browser.name === engine);
  const tests = own.flatMap(({ testResults }) => testsOf(testResults));
  const passed = tests.filter((test) => test.passed).length;
  const skipped = tests.filter((test) => test.skipped).length;
  return `${engine}: ${passed} passed, ${own.flatMap(failuresOf).length} failed, ${skipped} skipped`;
}

export function quietReporter() {
  return {
    stop({ sessions }) {
      const engines = new Set(sessions.map(({ browser }) => browser.name));
      const failed = sessions.filter(({ passed }) => !passed);
      const lines = [
        ...failed.flatMap(detailsOf),
        ...[...engines].map((engine) => totalsOf(engine, sessions)),
        ...failed.flatMap((session) =>
          failuresOf(session).flatMap(({ title, error }) => [
            `FAIL ${nameOf(session)} > ${title}`,
            ...excerpt(error.message ?? 'No message'),
          ]),
        ),
      ];
      console.log(lines.join('\n'));
    },
  };
}
