import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { root } from '../../../scripts/build/entries.mjs';
import { build } from '../../support/build.mjs';

/** Resolves with the command's output. A failure shows all of it. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export function write(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A folder outside the checkout, which is removed after the tests of this file. */
export function useScratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ghost-test-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The path of the package's tarball. `run.mjs` names a folder for the whole run, so that only the first caller packs it. */
export async function pack(scratch: string): Promise<string> {
  const folder = process.env.TARBALL_FOLDER ?? scratch;
  const find = () => readdirSync(folder).find((name) => name.endsWith('.tgz'));
  if (!find()) {
    await build();
    await run(root, 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder);
  }
  return join(folder, find()!);
}

/** A repository with the files of the work tree, so that changes are tested before they are committed. */
export async function commitWorkTree(folder: string): Promise<void> {
  const files = await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0'))
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  await run(folder, 'git', 'init');
  await run(folder, 'git', 'add', '.');
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  await run(folder, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '-m', 'Snapshot');
}

/** A new application with these packages and nothing else. */
export async function install(folder: string, ...packages: string[]): Promise<string> {
  write(folder, { 'package.json': JSON.stringify({ private: true, type: 'module' }) });
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);
  return folder;
}
