import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { freePort } from '../support/loopback.js';
import { createModel, serveModel } from '../support/model.js';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

function findNode(): string {
  const node = parseInt(process.versions.node) >= 24 ? process.execPath : process.env.NODE_24;
  if (!node) throw new Error("eve's server needs Node 24. Run on it, or set NODE_24 to its path.");
  return node;
}

async function build(node: string, cwd: string, env: Record<string, string>) {
  await cp(here('app'), cwd, { recursive: true });
  await symlink(here('../node_modules'), join(cwd, 'node_modules'), 'junction');
  // Without a fresh copy in its cache, the build downloads a catalogue of models.
  const catalogue = { kind: 'eve-model-catalog-cache', version: 2, models: [], providerAliases: {} };
  await mkdir(join(cwd, '.eve/cache'), { recursive: true });
  await writeFile(join(cwd, '.eve/cache/model-catalog.json'), JSON.stringify({ ...catalogue, fetchedAt: new Date() }));
  await promisify(execFile)(node, [here('../node_modules/eve/bin/eve.js'), 'build', '--skip-sandbox-prewarm'], {
    cwd,
    env,
  });
}

/** Builds the agent in `app` in a temporary folder, and serves it with eve's own server. */
export async function startServer() {
  const node = findNode();
  const model = createModel();
  /** What the model was given of its tools' results, for each call. */
  const toolResults: unknown[] = [];
  const modelServer = await serveModel(model, (results) => toolResults.push(results));
  const cwd = await mkdtemp(join(tmpdir(), 'ghost-eve-'));
  const env = { HOME: cwd, MODEL_URL: modelServer.url, EVE_TELEMETRY_DISABLED: '1', EVE_SCHEDULES_DISABLED: '1' };
  let stop = async () => {};
  async function close() {
    await stop();
    await modelServer.close();
    await rm(cwd, { recursive: true, force: true });
  }

  try {
    await build(node, cwd, env);
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const address = { PORT: String(port), HOST: '127.0.0.1', NITRO_HOST: '127.0.0.1', WORKFLOW_LOCAL_BASE_URL: url };
    const child = spawn(node, ['.output/server/index.mjs'], { cwd, env: { ...env, ...address }, stdio: 'ignore' });
    const exited = once(child, 'exit');
    stop = async () => void (child.kill('SIGKILL'), await exited);
    while (!(await fetch(`${url}/eve/v1/health`).catch(() => undefined))?.ok) {
      if (child.exitCode !== null) throw new Error("eve's server did not start.");
      await sleep(100);
    }
    return { url, close, toolResults, release: model.release, executions: model.executions };
  } catch (error) {
    await close();
    throw error;
  }
}
