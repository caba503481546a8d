import { createOpencodeClient } from '@opencode-ai/sdk/v2/client';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { freePort } from '../support/loopback.js';
import { createModel } from '../support/model.js';
import { serveCompletions } from './model.js';

// The package's launcher is a stub unless its install script has run.
const BINARY = fileURLToPath(
  new URL(`../node_modules/opencode-${process.platform}-${process.arch}/bin/opencode`, import.meta.url),
);
const DISABLED = 'AUTOUPDATE MODELS_FETCH LSP_DOWNLOAD DEFAULT_PLUGINS PROJECT_CONFIG CLAUDE_CODE EXTERNAL_SKILLS';

/** A home of its own, in which OpenCode shares, updates and downloads nothing. */
function prepareHome(home: string, baseURL: string, permissions: object) {
  // No flag stops a background install of the plugin package, but a lockfile that lists it does.
  mkdirSync(join(home, 'config/opencode/node_modules'), { recursive: true });
  const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };
  writeFileSync(join(home, 'config/opencode/package-lock.json'), JSON.stringify(lock));
  const models = { m: { tool_call: true, limit: { context: 1_000_000, output: 1000 } } };
  const config = {
    share: 'disabled',
    autoupdate: false,
    snapshot: false,
    subagent_depth: 2,
    lsp: false,
    formatter: false,
    enabled_providers: ['fx'],
    model: 'fx/m',
    small_model: 'fx/m',
    // The search tools would download ripgrep.
    permission: { '*': 'deny', bash: 'ask', question: 'allow', task: 'allow', ...permissions },
    provider: { fx: { npm: '@ai-sdk/openai-compatible', options: { baseURL }, models } },
  };
  const folders = ['config', 'data', 'cache', 'state'].map((name) => [
    `XDG_${name.toUpperCase()}_HOME`,
    join(home, name),
  ]);
  return {
    PATH: '/usr/bin:/bin',
    HOME: home,
    OPENCODE_PURE: '1',
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    ...Object.fromEntries([...folders, ...DISABLED.split(' ').map((name) => [`OPENCODE_DISABLE_${name}`, '1'])]),
  };
}

/** The real OpenCode server, in a temporary folder, with a scripted model. */
export async function startServer(permissions = {}) {
  const model = createModel();
  const histories: object[][] = [];
  const home = mkdtempSync(join(tmpdir(), 'ghost-opencode-'));
  const directory = join(home, 'project');
  const otherDirectory = join(home, 'other project');
  for (const folder of [directory, otherDirectory]) mkdirSync(folder);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const client = createOpencodeClient({ baseUrl: url, throwOnError: true });

  // The server stores only the part types that it knows, so this is the one that has no view in a chat.
  const completions = await serveCompletions(model, histories, async (sessionID, marker) => {
    const messageID = (await client.session.messages({ sessionID })).data!.at(-1)!.info.id;
    const part = { id: `prt_${messageID}`, sessionID, messageID, type: 'agent', name: marker } as const;
    await client.part.update({ sessionID, messageID, partID: part.id, part });
  });
  const env = prepareHome(home, completions.url, permissions);

  let child: ChildProcess;
  const kill = () => child.kill('SIGKILL');
  async function start() {
    const serve = ['serve', '--hostname=127.0.0.1', `--port=${port}`];
    child = spawn(BINARY, serve, { env, cwd: directory, stdio: ['ignore', 'pipe', 'inherit'] });
    await new Promise((resolve, reject) => {
      child.stdout!.on('data', (output) => String(output).includes('listening') && resolve(undefined));
      child.once('error', reject).once('exit', (code) => reject(new Error(`OpenCode exited with ${code}.`)));
    });
  }
  async function stop() {
    if (kill()) await once(child, 'exit');
  }
  await start();
  process.once('exit', kill);

  return {
    url,
    client,
    directory,
    otherDirectory,
    histories,
    release: model.release,
    executions(key: string) {
      const log = join(directory, `${key}.log`);
      return existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').length : 0;
    },
    /** Kills the process and starts another on the same data. */
    restart: () => stop().then(start),
    async close() {
      process.off('exit', kill);
      await stop();
      await completions.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
