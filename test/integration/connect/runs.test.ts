import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EventEncoder } from '@ag-ui/encoder';
import { WORDS } from '@ghost-ui/core/testing';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { deferred } from '../../runtime/host.js';
import { build, useBrowser } from '../../src/connect/site.js';
import { startServer } from '../backends/opencode/server.js';
import { serve } from '../backends/support/loopback.js';
import { startProxy } from '../backends/support/proxy.js';

const openPage = useBrowser();
beforeAll(build);

const wordsOf = async (locator) => (await locator.allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());
const runLine = (page) => page.locator('[part=run] button');
const stepLines = (page) => page.locator('ghost-tool .words');

/** Thirty reads, each in a message of its own. The twentieth waits for `hold`. */
async function* thirtySteps({ threadId, runId }, hold) {
  yield { type: 'RUN_STARTED', threadId, runId };
  for (let step = 1; step <= 30; step++) {
    const toolCallId = `call-${step}`;
    yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'read_file', parentMessageId: `step-${step}` };
    yield { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify({ path: `src/${step}.ts` }) };
    yield { type: 'TOOL_CALL_END', toolCallId };
    if (step === 20) await hold;
    yield { type: 'TOOL_CALL_RESULT', messageId: `result-${step}`, toolCallId, content: 'export {};' };
  }
  yield { type: 'TEXT_MESSAGE_START', messageId: 'answer', role: 'assistant' };
  yield { type: 'TEXT_MESSAGE_CONTENT', messageId: 'answer', delta: 'All thirty are fine.' };
  yield { type: 'TEXT_MESSAGE_END', messageId: 'answer' };
  yield { type: 'RUN_FINISHED', threadId, runId };
}

test('an AG-UI run of thirty steps is one block, which ends as one line', async () => {
  const hold = deferred();
  const encoder = new EventEncoder();
  const server = await serve(async (request) => {
    const events = thirtySteps(await request.json(), hold.promise);
    async function* frames() {
      for await (const event of events) yield Buffer.from(encoder.encodeSSE(event as any));
    }
    return new Response(frames() as any, { headers: { 'content-type': encoder.getContentType() } });
  });
  const proxy = await startProxy(server.url);
  onTestFinished(async () => void (await Promise.all([proxy.close(), server.close()])));

  const { page, chat } = await openPage(`<ghost-ag-ui src="${proxy.url}"><ghost-chat></ghost-chat></ghost-ag-ui>`);
  await chat.send('Check the files');
  await expect.poll(async () => (await wordsOf(stepLines(page))).at(-1)).toBe('Reading src/20.ts Running');
  await expect.poll(() => wordsOf(runLine(page))).toEqual([expect.stringMatching(/^Working… .+ sec · 20 steps$/)]);
  hold.resolve();
  await chat.shows('All thirty are fine.');
  await expect.poll(() => wordsOf(runLine(page))).toEqual([expect.stringMatching(/^Worked for .+ · 30 steps$/)]);
  await expect.poll(() => stepLines(page).count()).toBe(0);
  await expect.poll(() => chat.messages.count()).toBe(2);
  await runLine(page).click();
  await expect.poll(() => stepLines(page).count()).toBe(30);
});

test('a coding run on the OpenCode server shows its plan, its diff and its terminal', async () => {
  const server = await startServer({ read: 'allow', edit: 'ask', todowrite: 'allow' });
  const proxy = await startProxy(server.url);
  onTestFinished(async () => void (await Promise.all([proxy.close(), server.close()])));
  const file = join(server.directory, 'auth.js');
  writeFileSync(file, 'export const isExpired = (now, expiry) => now > expiry;\n');

  const { page, chat } = await openPage(
    `<ghost-opencode src="${proxy.url}"><ghost-chat></ghost-chat></ghost-opencode>`,
  );
  const plan = page.locator('[part=plan]');
  await chat.send('coding');
  await chat.button('Approve').waitFor({ timeout: 120_000 });
  await plan.getByText('0 of 2 done').waitFor();
  // The server is busy while it asks, but the clock stands still.
  await expect.poll(() => wordsOf(runLine(page))).toEqual([expect.stringMatching(/^Worked for .+ · 3 steps$/)]);
  await chat.button('Approve').press('Enter');
  await plan.getByText('1 of 2 done').waitFor();
  expect(readFileSync(file, 'utf8')).toContain('now / 1000 > expiry');
  await page.locator('[part=approval]').filter({ hasText: 'printf' }).waitFor();
  await chat.button('Approve').press('Enter');
  await chat.shows(WORDS.afterTools);
  await plan.waitFor({ state: 'detached' });
  await expect.poll(() => wordsOf(runLine(page))).toEqual([expect.stringMatching(/^Worked for .+ · 6 steps$/)]);

  await runLine(page).click();
  await page.getByRole('button', { name: 'Read auth.js' }).waitFor();
  await page.getByRole('button', { name: 'Edited auth.js' }).click();
  await page.locator('ghost-tool ghost-diff').filter({ hasText: 'now / 1000 > expiry' }).waitFor();
  await page.getByRole('button', { name: 'Ran printf' }).click();
  await page.locator('ghost-terminal').getByText('1 passed', { exact: true }).waitFor();
});
