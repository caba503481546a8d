import { mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { build } from 'vite';
import { sourceAlias } from '../../../scripts/source-alias.mjs';
import { chromiumOptions } from '../../support/browsers/find.mjs';

/** Bundles an entry as a user would, serves it, and starts a browser. Only with `peers` can the bundler find Mermaid. */
export async function startSite(entry: string, peers: string[] = []) {
  const outDir = mkdtempSync(join(tmpdir(), 'ghost-markdown-'));
  const { output } = (await build({
    root: import.meta.dirname,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: sourceAlias, dedupe: peers },
    build: {
      outDir,
      reportCompressedSize: false,
      rolldownOptions: { input: join(import.meta.dirname, entry), output: { entryFileNames: 'main.js' } },
    },
  })) as any;

  let home = { body: '', policy: '' };
  const requests: string[] = [];
  const server = createServer(async ({ url }, response) => {
    requests.push(url!);
    if (url !== '/') {
      const file = await readFile(join(outDir, url!)).catch(() => undefined);
      return response.writeHead(file ? 200 : 404, { 'content-type': 'text/javascript' }).end(file);
    }
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': home.policy });
    response.end(`<!doctype html><html lang="en"><script type="module" src="/main.js"></script><body>${home.body}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await chromium.launch(chromiumOptions());

  return {
    chunks: output.map(({ fileName }) => fileName) as string[],
    requests,
    async open({ body = '', policy = '', javaScriptEnabled = true } = {}) {
      home = { body, policy };
      requests.length = 0;
      const page = await browser.newPage({ javaScriptEnabled });
      const problems: string[] = [];
      page.on('pageerror', ({ message }) => problems.push(message));
      page.on('console', (line) => /policy|trusted/i.test(line.text()) && problems.push(line.text()));
      await page.goto(`http://127.0.0.1:${(server.address() as any).port}/`);
      const set = (properties: object) =>
        page.evaluate(
          (given) => Object.assign(document.querySelector('ghost-markdown')!, given).updateComplete,
          properties,
        );
      return { page, problems, set };
    },
    async stop() {
      await browser.close();
      server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
