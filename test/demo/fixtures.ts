import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { test as base, expect } from 'playwright/test';
import { BUILT_DEMO } from './build.ts';

/** The end of the scripted model's reply to a message that has none of its words. */
export const FALLBACK = 'They are all I know.';

/** Runs Vite on the demo, and reads the address that it prints. */
async function startDemo(env, ...flags) {
  const unset = { MODEL_BASE_URL: '', MODEL_NAME: '', MODEL_API_KEY: '' };
  const server = spawn(process.execPath, ['node_modules/vite/bin/vite.js', ...flags, '--mode', 'test'], {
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
  return { url, stop: (signal?) => (server.kill(signal), once(server, 'exit')) };
}

/** What a reader can do in one tab, and what they see there. */
export function chatIn(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const box = page.getByRole('textbox', { name: 'Message', exact: true });
  const transcript = page.getByRole('region', { name: 'Conversation' });
  const sidebar = page.getByRole('navigation', { name: 'Chats' });
  const row = (title) =>
    sidebar.getByRole('listitem').filter({ has: page.getByRole('button', { name: title, exact: true }) });
  const idle = () => expect(button('Send')).toBeVisible();
  async function send(text) {
    await box.fill(text);
    await button('Send').click();
  }
  return {
    page,
    button,
    box,
    transcript,
    sidebar,
    row,
    idle,
    send,
    /** Sends a message, and waits for the end of the reply that has `words`. */
    async ask(text, words = FALLBACK) {
      await send(text);
      await expect(transcript.getByRole('article', { name: 'You' }).last()).toContainText(text);
      await expect(transcript.getByRole('article').last()).toContainText(words);
      await idle();
    },
    async newChat() {
      await button('New chat').click();
      await expect(page.getByText('How can I help?')).toBeVisible();
    },
    async choose(title, command) {
      await row(title).hover();
      await row(title).getByRole('button', { name: 'Chat options' }).click();
      await page.getByRole('menuitem', { name: command }).click();
    },
  };
}

export const test = base.extend<{ chat: any; openTab: any }, { demo: any; env: object; fromSource: boolean }>({
  /** Serves the source, as `npm start` does, in place of the built demo. */
  fromSource: [false, { scope: 'worker', option: true }],
  env: [{}, { scope: 'worker' }],
  demo: [
    async ({ env, fromSource }, use) => {
      const flags = fromSource ? [] : ['preview', '--outDir', BUILT_DEMO];
      const DEMO_DATA = mkdtempSync(join(tmpdir(), 'ghost-demo-'));
      let server = await startDemo({ ...env, DEMO_DATA }, ...flags);
      const { url } = server;
      /** Kills the server, with no chance to tidy up, and starts another at its address. */
      async function restart() {
        await server.stop('SIGKILL');
        server = await startDemo({ ...env, DEMO_DATA }, ...flags, '--port', new URL(url).port, '--strictPort');
      }
      await use({ url, restart });
      await server.stop();
      rmSync(DEMO_DATA, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],
  baseURL: ({ demo }, use) => use(demo.url),
  async chat({ page, context }, use) {
    const problems = [];
    context.on('weberror', (error) => problems.push(error.error().message));
    context.on(
      'request',
      (request) => /^(http:\/\/127\.0\.0\.1|blob:|data:)/.test(request.url()) || problems.push(request.url()),
    );
    await use(chatIn(page));
    expect(problems).toEqual([]);
  },
  /** Opens a second tab at the first one's address. */
  openTab: ({ page, context }, use) =>
    use(async () => {
      const other = await context.newPage();
      await other.goto(page.url());
      return chatIn(other);
    }),
});
