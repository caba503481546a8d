import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WORDS } from '@ghost-ui/core/testing';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { sourceAlias } from '../../../../scripts/source-alias.mjs';
import { useBrowser } from '../../../src/connect/site.js';
import { startProxy } from '../support/proxy.js';
import { startServer } from './server.js';

const open = useBrowser();

async function buildExample() {
  const outDir = mkdtempSync(join(tmpdir(), 'ghost-branches-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const input = join(import.meta.dirname, 'example-branches.ts');
  await build({
    base: './',
    configFile: false,
    logLevel: 'error',
    resolve: { alias: sourceAlias },
    build: { outDir, reportCompressedSize: false, rolldownOptions: { input, output: { entryFileNames: 'main.js' } } },
  });
  return outDir;
}

test('the picker in the docs steps between the forks of an edit, and rests during a run', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const proxy = await startProxy(server.url);
  onTestFinished(proxy.close);
  const site = { folder: await buildExample(), scripts: ['main.js'] };
  const { page, chat } = await open(`<ghost-chat data-server="${proxy.url}"></ghost-chat>`, site);
  const position = page.locator('ghost-branch-picker [part=position]');

  async function expectBranch(label: string, reply: string) {
    await expect.poll(() => position.allInnerTexts()).toEqual([label]);
    await chat.shows(reply);
    expect(await chat.messages.count()).toBe(2);
  }

  await chat.send('echo first');
  await chat.shows('Echo first');
  await chat.button('Edit').click();
  await chat.messages.getByRole('textbox').fill('echo second');
  await page.keyboard.press('Enter');
  await expectBranch('2 / 2', 'Echo second');

  await chat.button('Previous version').press('Enter');
  await expectBranch('1 / 2', 'Echo first');

  proxy.fail(500);
  await page.evaluate(() => addEventListener('ghost-error', ({ detail }: any) => (document.title = detail.error)));
  await chat.button('Next version').click();
  await expect.poll(() => page.title()).toContain('HTTP 500');
  await expectBranch('1 / 2', 'Echo first');
  proxy.restore();

  await chat.button('Next version').click();
  await expectBranch('2 / 2', 'Echo second');

  await chat.send('hold branches');
  await chat.shows(WORDS.beforeHold.trim());
  await page.getByRole('button', { name: 'Previous version', disabled: true }).waitFor();
  server.release('branches');
  await chat.button('Previous version').waitFor();
});
