import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { test as base, expect } from 'playwright/test';

/** Runs what `npm start` runs, and reads the address that it prints. */
async function startDemo(env) {
  const unset = { MODEL_BASE_URL: '', MODEL_NAME: '', MODEL_API_KEY: '' };
  const server = spawn(process.execPath, ['node_modules/vite/bin/vite.js', '--mode', 'test'], {
    env: { ...process.env, ...unset, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  let printed = '';
  const url = await new Promise<string>((resolve, reject) => {
    server.on('exit', () => reject(new Error(`The demo did not start:\n${printed}`)));
    server.stdout.on('data', (data) => {
      const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(stripVTControlCharacters((printed += data))) ?? [];
      if (address) resolve(address);
    });
  });
  return { url, stop: () => (server.kill(), once(server, 'exit')) };
}

export const test = base.extend<{ chat: any }, { demo: string; env: object }>({
  env: [{}, { scope: 'worker' }],
  demo: [
    async ({ env }, use) => {
      const { url, stop } = await startDemo(env);
      await use(url);
      await stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ demo }, use) => use(demo),
  async chat({ page }, use) {
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on(
      'request',
      (request) => /^(http:\/\/127\.0\.0\.1|blob:|data:)/.test(request.url()) || problems.push(request.url()),
    );
    const button = (name) => page.getByRole('button', { name, exact: true });
    const box = page.getByRole('textbox', { name: 'Message', exact: true });
    await use({
      button,
      box,
      transcript: page.getByRole('region', { name: 'Conversation' }),
      idle: () => expect(button('Send')).toBeVisible(),
      async send(text) {
        await box.fill(text);
        await button('Send').click();
      },
    });
    expect(problems).toEqual([]);
  },
});
