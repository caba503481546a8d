import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { freePort } from '../backends/support/loopback.js';
import { write } from '../package/install.js';

const MODEL_LINE = 'export const modelFor = (name) => scriptedModel(name);';
/** The same model with no pauses, except before a word for which there is a file in `holds/`. */
const HELD_MODEL = `import { existsSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  export const modelFor = (name) => scriptedModel(name, async (word, signal) => {
    while (existsSync('holds/word-' + word.trim())) await sleep(10, undefined, { signal });
  });`;

/** Runs the installed example with `npm start`, at one address through all restarts. */
export async function createServer(folder: string) {
  const port = await freePort();
  let kill = async () => {};

  async function start(...flags: string[]): Promise<void> {
    const env = { ...process.env, NODE_ENV: 'production', PORT: String(port) };
    const child = spawn('npm', ['start', ...flags], { cwd: folder, env, detached: true });
    const closed = once(child, 'close');
    let output = '';
    kill = async () => {
      kill = async () => {};
      if (child.exitCode === null) process.kill(-child.pid!, 'SIGKILL');
      await closed;
    };
    await new Promise<void>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (text) => (output += text).includes('Compass is at') && resolve());
      void closed.then(() => reject(new Error(output)));
    });
  }

  /** Starts the server without the build, which is the `prestart` script. */
  const restart = () => kill().then(() => start('--ignore-scripts'));

  return {
    url: `http://127.0.0.1:${port}`,
    start,
    restart,
    kill: () => kill(),
    /** Swaps the model in the one line that the README names. */
    async useHeldModel() {
      const source = readFileSync(join(folder, 'server/model.js'), 'utf8');
      expect(source).toContain(MODEL_LINE);
      write(folder, { 'server/model.js': source.replace(MODEL_LINE, HELD_MODEL) });
      await restart();
    },
    /** Stops the model before a word, and returns the function that lets it go on. */
    hold(word: string) {
      write(folder, { [`holds/word-${word}`]: '' });
      return () => rmSync(join(folder, `holds/word-${word}`));
    },
    releaseAll: () => rmSync(join(folder, 'holds'), { recursive: true, force: true }),
  };
}
