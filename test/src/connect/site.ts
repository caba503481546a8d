import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, type Browser, type Page } from 'playwright';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { root } from '../../../scripts/build/entries.mjs';
import { listen } from '../../integration/backends/support/loopback.js';
import { chromiumOptions } from '../../support/browsers/find.mjs';
import { messageWith } from '../../support/message-with.js';

export { build } from '../../support/build.mjs';

const POLICY = "default-src 'self'; connect-src 'self' http://127.0.0.1:*; require-trusted-types-for 'script'";
const STYLE = 'body { height: 100vh; margin: 0 }';

/** What a reader can do with a chat, and what they see of it. */
export function chatIn(page: Page, selector = 'ghost-chat') {
  const chat = page.locator(selector);
  const box = chat.getByRole('textbox', { name: 'Message' });
  const button = (name: string) => chat.getByRole('button', { name, exact: true, disabled: false });
  return {
    box,
    button,
    /** The first failure on show, with the detail that is folded under it. */
    alert: () => chat.getByRole('alert').first().locator('..').textContent(),
    messages: chat.locator('ghost-message'),
    shows: (text: string) => messageWith(chat, text).waitFor(),
    async send(text: string) {
      await box.fill(text);
      await button('Send').click();
    },
    idle: () => chat.getByRole('button', { name: 'Send', exact: true }).waitFor(),
  };
}

interface Site {
  /** The folder that is served at `/assets/`. */
  folder?: string;
  scripts?: string[];
  /** Runs before the page is requested. */
  prepare?(page: Page): unknown;
}

/** Gives this test file a browser. Pages are served under a strict policy, and a test fails on a violation or an uncaught error. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => void (browser = await chromium.launch(chromiumOptions())));
  afterAll(() => browser?.close());

  return async function open(body: string, site: Site = {}) {
    const { folder = join(root, 'dist/cdn'), scripts = ['ghost.js'], prepare } = site;
    const tags = scripts.map((name) => `<script type="module" src="/assets/${name}"></script>`).join('');
    const html = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/page.css">${tags}${body}`;
    const downloads: string[] = [];
    const server = await listen(({ url = '' }, response) => {
      const answer = (type: string, content: string | Buffer) =>
        response.writeHead(200, { 'content-type': type, 'content-security-policy': POLICY }).end(content);
      if (url === '/') return answer('text/html', html);
      if (url === '/page.css') return answer('text/css', STYLE);
      if (!url.startsWith('/assets/')) return response.writeHead(404).end();
      downloads.push(url.slice('/assets/'.length));
      readFile(join(folder, downloads.at(-1)!)).then(
        (code) => answer('text/javascript', code),
        () => response.writeHead(404).end(),
      );
    });

    const context = await browser.newContext();
    const page = await context.newPage();
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(String(error.stack)));
    await page.exposeFunction('reportViolation', (text: string) => faults.push(text));
    await page.addInitScript(
      `addEventListener('securitypolicyviolation', (event) => reportViolation([event.violatedDirective, event.sourceFile, event.sample].join(' ')))`,
    );
    onTestFinished(async () => {
      await context.close();
      await server.close();
      expect(faults).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(server.url, { waitUntil: 'commit' });
    return { page, chat: chatIn(page), downloads };
  };
}

/** Holds back the chunks of a page until `release` is called. */
export function heldChunks() {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const prepare = (page: Page) => page.route('**/chunks/*', (route) => released.then(() => route.continue()));
  return { prepare, release };
}
