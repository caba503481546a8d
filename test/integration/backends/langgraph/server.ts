import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createModel, serveModel } from '../support/model.js';

/**
 * LangGraph's own server with the graphs of graph.mjs. It runs in a child process and a
 * temporary folder, because its workers cannot be stopped and it saves its threads under the working directory.
 */
export async function startServer() {
  const model = createModel();
  const modelServer = await serveModel(model);
  const cwd = await mkdtemp(join(tmpdir(), 'ghost-langgraph-'));
  const child = fork(new URL('main.mjs', import.meta.url), {
    cwd,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    env: { MODEL_URL: modelServer.url, LANGSMITH_TRACING: 'false', LANGCHAIN_TRACING_V2: 'false', LOG_LEVEL: 'error' },
  });
  const exited = once(child, 'exit');
  async function close() {
    child.kill('SIGKILL');
    await exited;
    await modelServer.close();
    await rm(cwd, { recursive: true, force: true });
  }

  const [url] = await Promise.race([once(child, 'message'), exited.then(() => [])]);
  if (!url) {
    await close();
    throw new Error('The LangGraph server did not start.');
  }
  return { url: url as string, close, release: model.release, executions: model.executions };
}
