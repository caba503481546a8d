// Writes the support table from the conformance suite's results: node scripts/support-table.mjs FOLDER [--check]
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const PAGE = new URL('../docs/backends/README.md', import.meta.url);
const GENERATED = /(?<=<!-- support-table -->\n).*(?=<!-- \/support-table -->)/s;
const CELLS = { passed: 'yes', skipped: 'n/a', failed: '**fails**' };

const [folder, flag] = process.argv.slice(2);
const backends = readdirSync(folder)
  .map((file) => basename(file, '.json'))
  .sort()
  .map((name) => ({ name, results: JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')) }));
const scenarios = [...new Set(backends.flatMap(({ results }) => results.map(({ name }) => name)))];

const row = (cells) => `| ${cells.join(' | ')} |`;
const cell = (results, scenario) => CELLS[results.find(({ name }) => name === scenario)?.outcome] ?? 'not run';
const reasons = backends.flatMap(({ name, results }) => {
  const given = new Set(results.filter(({ outcome }) => outcome === 'skipped').map(({ reason }) => reason));
  return given.size ? `- \`${name}\`: ${[...given].join(' ')}` : [];
});
const table = [
  row(['Scenario', ...backends.map(({ name }) => name)]),
  row(['---', ...backends.map(() => ':-:')]),
  ...scenarios.map((scenario) => row([scenario, ...backends.map(({ results }) => cell(results, scenario))])),
  '',
  ...reasons,
  '',
].join('\n');

const page = readFileSync(PAGE, 'utf8');
if (!GENERATED.test(page)) throw new Error('docs/backends/README.md has lost its support-table markers.');
const updated = page.replace(GENERATED, () => table);
if (flag !== '--check') writeFileSync(PAGE, updated);
else if (updated !== page) {
  console.error('The support table is out of date. Run: npm run test:integration -- --update-table');
  process.exitCode = 1;
}
