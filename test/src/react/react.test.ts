import { join } from 'node:path';
import { chromium } from 'playwright';
import { build } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { chat } from '../../../examples/server/chat.mjs';
import { sourceAlias } from '../../../scripts/source-alias.mjs';
import { serve } from '../../integration/backends/support/loopback.js';
import { chromiumOptions } from '../../support/browsers/find.mjs';

// React ships as CommonJS, so its cases are bundled, in development mode for StrictMode, and run in a page.
const { output } = await build({
  configFile: false,
  logLevel: 'silent',
  define: { 'process.env.NODE_ENV': '"development"' },
  resolve: { alias: sourceAlias },
  build: {
    write: false,
    minify: false,
    rolldownOptions: {
      input: join(import.meta.dirname, 'cases/index.ts'),
      treeshake: false,
      output: { codeSplitting: false },
    },
  },
});
const server = await serve(async (request) => {
  const { pathname } = new URL(request.url);
  if (pathname === '/api/chat') return chat(await request.json(), () => {});
  const [type, body] =
    pathname === '/cases.js'
      ? ['javascript', output[0].code]
      : ['html', '<!doctype html><meta charset="utf-8"><script type="module" src="/cases.js"></script>'];
  return new Response(body, { headers: { 'content-type': `text/${type}` } });
});
const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage();
const uncaught: string[] = [];
page.on('pageerror', (error) => uncaught.push(error.message));
await page.goto(server.url);
afterAll(() => Promise.all([browser.close(), server.close()]));
if (uncaught.length) throw new Error(uncaught.join('\n'));

test.for(await page.evaluate(() => window.caseNames))('%s', async (name) => {
  const logged = await page.evaluate((name) => window.runCase(name), name);
  expect([...logged, ...uncaught.splice(0)]).toEqual([]);
});
