import { join } from 'node:path';
import { scenarioNames } from '@ghost-ui/core/testing';
import { chromium } from 'playwright';
import { build } from 'vite';
import { afterAll, describe, expect, test } from 'vitest';
import { sourceAlias } from '../../../../scripts/source-alias.mjs';
import { serve } from '../../../integration/backends/support/loopback.js';
import { createRoute } from '../../../integration/backends/tanstack/server.js';
import { chromiumOptions } from '../../../support/browsers/find.mjs';
import { createEndpoint } from '../shared/ag-ui-wire.js';

// React ships as CommonJS, so the page is bundled, in development mode for StrictMode.
const { output } = await build({
  configFile: false,
  logLevel: 'silent',
  define: { 'process.env.NODE_ENV': '"development"' },
  resolve: { alias: sourceAlias },
  build: {
    write: false,
    minify: false,
    rolldownOptions: { input: join(import.meta.dirname, 'hook-page.tsx'), output: { codeSplitting: false } },
  },
});
const endpoint = createEndpoint(createRoute);
const server = await serve(async (request) => {
  const { url, method, signal } = request;
  if (method === 'POST') return endpoint.fetch(url, { method, signal, body: await request.text() });
  const [type, body] = url.endsWith('/page.js')
    ? ['javascript', output[0].code]
    : ['html', '<!doctype html><meta charset="utf-8"><script type="module" src="/page.js"></script>'];
  return new Response(body, { headers: { 'content-type': `text/${type}` } });
});
const browser = await chromium.launch(chromiumOptions());
afterAll(() => Promise.all([browser.close(), server.close()]));
const page = await browser.newPage();
const uncaught: string[] = [];
page.on('pageerror', (error) => uncaught.push(error.message));
await page.exposeFunction('callEndpoint', (name, argument) => endpoint[name](argument));
await page.goto(server.url);
await page.evaluate(() => {
  const names = ['release', 'executions', 'refuse', 'loseNextResponse', 'restore'];
  window.endpoint = Object.fromEntries(names.map((name) => [name, (argument) => window.callEndpoint(name, argument)]));
});

const LACKS = {
  reload: "The hook's own persistence keeps the thread.",
  connection: 'The integration tests cut real connections.',
  unknownEvents: "They reach only the hook's callbacks.",
  reasoning: 'The example classifies none.',
  repeatedCallIds: 'Of two calls with one ID, the server keeps only the first.',
};

describe.for([
  ['sdk', { ...LACKS, repeatedMessageIds: "The SDK's connection passes them on." }],
  ['ghost', LACKS],
])('tanStackAdapter over the %s connection', ([connection, lacks]) => {
  test.for(scenarioNames)('%s', async (name, { skip }) => {
    const { outcome, reason, complaints } = await page.evaluate(
      (args) => window.play(...args),
      [name, connection, lacks],
    );
    if (outcome === 'skipped') skip(reason);
    expect([reason, complaints, uncaught.splice(0)]).toEqual([undefined, [], []]);
  });
});
