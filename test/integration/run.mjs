import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const cache = join(root, 'node_modules/.cache/ghost');

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Ends this script if the command fails. */
function run(command, args, { missing = `${command} was not found.`, ...options } = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) fail(error.code === 'ENOENT' ? missing : error.message);
  if (status !== 0) process.exit(status ?? 1);
}

/** The folders that have a lockfile. */
function findPackages(folder) {
  if (existsSync(join(folder, 'package-lock.json'))) return [folder];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'node_modules' && !entry.name.startsWith('.'))
    .flatMap((entry) => findPackages(join(folder, entry.name)));
}

function install(folder) {
  // npm writes this file last, so it is newer than the lockfile that it was installed from.
  const installed = statSync(join(folder, 'node_modules/.package-lock.json'), { throwIfNoEntry: false });
  if (installed?.mtimeMs >= statSync(join(folder, 'package-lock.json')).mtimeMs) return;
  console.log(`Installing ${relative(root, folder)}`);
  // Install scripts are where servers download binaries and report home.
  run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
}

/** eve's server needs Node 24, while the rest is tested on the Node that runs this script. */
function findNode24() {
  if (process.env.NODE_24) return process.env.NODE_24;
  if (parseInt(process.versions.node) >= 24) return process.execPath;
  const prefix = join(cache, 'node-24');
  const node = join(prefix, 'bin/node');
  if (!existsSync(node)) {
    rmSync(prefix, { recursive: true, force: true });
    run('micromamba', ['create', '-y', '-p', prefix, '-c', 'conda-forge', 'nodejs=24'], {
      missing:
        "eve's server needs Node 24. Install micromamba, set NODE_24 to a Node 24 binary, or run this on Node 24.",
    });
  }
  return node;
}

const PYTHON_PACKAGES = ['python=3.12', 'langchain=1.2.13', 'langchain-core=1.2.20', 'langgraph=1.1.3'];

/** A Python that has LangChain and LangGraph. It is installed anew when the versions above change. */
function findPython() {
  if (process.env.LANGGRAPH_PYTHON) return process.env.LANGGRAPH_PYTHON;
  const prefix = join(cache, 'python');
  const installed = join(prefix, `${PYTHON_PACKAGES.join('+')}.installed`);
  if (!existsSync(installed)) {
    rmSync(prefix, { recursive: true, force: true });
    run('micromamba', ['create', '-y', '-p', prefix, '-c', 'conda-forge', ...PYTHON_PACKAGES], {
      missing: `The tests of LangGraph in Python need ${PYTHON_PACKAGES.join(', ')}. Install micromamba, or set LANGGRAPH_PYTHON to a Python that has them.`,
    });
    writeFileSync(installed, '');
  }
  return join(prefix, 'bin/python');
}

const args = process.argv.slice(2).filter((arg) => arg !== '--update-table');
const updatesTable = process.argv.includes('--update-table');
if (updatesTable && args.length) fail('The support table comes from a full run. Give --update-table alone.');

for (const folder of findPackages(join(root, 'test/integration'))) install(folder);
const results = join(cache, 'conformance');
if (!args.length) rmSync(results, { recursive: true, force: true });

// The tests that install the package share one tarball.
const tarballFolder = mkdtempSync(join(tmpdir(), 'ghost-tarball-'));
process.on('exit', () => rmSync(tarballFolder, { recursive: true, force: true }));

const vitest = join(root, 'node_modules/vitest/vitest.mjs');
run(process.execPath, [vitest, 'run', '--project', 'integration', '--no-file-parallelism', ...args], {
  env: {
    ...process.env,
    NODE_24: findNode24(),
    LANGGRAPH_PYTHON: findPython(),
    TARBALL_FOLDER: tarballFolder,
    ...(!args.length && { CONFORMANCE_RESULTS: results }),
  },
});
if (!args.length) run(process.execPath, ['scripts/support-table.mjs', results, ...(updatesTable ? [] : ['--check'])]);
