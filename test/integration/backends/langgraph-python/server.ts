import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** The server of main.py, in a child process. */
export async function startServer() {
  const python = process.env.LANGGRAPH_PYTHON;
  if (!python) throw new Error('Run this with `npm run test:integration`, or set LANGGRAPH_PYTHON.');
  const child = spawn(python, [fileURLToPath(new URL('main.py', import.meta.url))], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { LANGSMITH_TRACING: 'false', PYTHONDONTWRITEBYTECODE: '1' },
  });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), exited.then(() => [])]);
  if (!url) throw new Error('The Python server did not start.');
  return { url: url as string, close: () => (child.kill('SIGKILL'), exited) };
}
