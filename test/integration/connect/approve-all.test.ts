// "Approve all" against the real servers, when its response is lost and when the thread is open in two tabs.

import { WORDS } from '@ghost-ui/core/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createId } from '../../../runtime/id.js';
import { build, chatIn, useBrowser } from '../../src/connect/site.js';
import { startProxy, type Proxy } from '../backends/support/proxy.js';

const BACKENDS = [
  { name: 'ai-sdk' },
  { name: 'ag-ui' },
  { name: 'langgraph', isOnServer: true },
  { name: 'opencode', isOnServer: true },
];
const APPROVE_ALL = 'Approve all (2)';

const openPage = useBrowser();
beforeAll(build);

const decisionButtons = (page) => page.getByRole('button', { name: /^(Approve|Deny)( all \(\d\))?$/ }).count();

describe.for(BACKENDS)('Approve all on $name', ({ name, isOnServer }) => {
  let server;
  let proxy: Proxy;

  beforeAll(async () => {
    server = await (await import(`../backends/${name}/server.ts`)).startServer();
    proxy = await startProxy(server.url);
  });
  afterAll(async () => {
    await proxy?.close();
    await server?.close();
  });

  async function askForTwo() {
    const key = createId().slice(0, 8);
    const tag = `ghost-${name}`;
    const { page, chat } = await openPage(
      `<${tag} src="${proxy.url}" persist="user"><ghost-chat></ghost-chat></${tag}>`,
    );
    await chat.send(`two-tools ${key}`);
    await chat.button(APPROVE_ALL).waitFor();
    return { page, chat, executions: () => server.executions(key) };
  }

  test('runs each tool once when a response is lost, and is not offered again', async () => {
    const { page, chat, executions } = await askForTwo();
    proxy.loseNextResponse();
    await chat.button(APPROVE_ALL).press('Enter');
    await expect.poll(executions).toBe(2);

    async function expectOutcome() {
      // A server that keeps the thread is asked what happened.
      if (isOnServer) await chat.shows(WORDS.afterTools);
      else await expect.poll(() => page.getByText('Approved · May have run').count()).toBe(2);
      expect([await decisionButtons(page), executions()]).toEqual([0, 2]);
    }
    await expectOutcome();
    await page.reload();
    await expectOutcome();
  });

  test('runs each tool once when two tabs press it together', async () => {
    const { page, executions } = await askForTwo();
    const other = await page.context().newPage();
    await other.goto(page.url());
    const tabs = [page, other];
    const buttons = await Promise.all(tabs.map((tab) => chatIn(tab).button(APPROVE_ALL).elementHandle()));
    // The slower tab may have lost its button by now, so each is clicked without a wait for it to be there.
    await Promise.all(buttons.map((button) => button!.evaluate((element: HTMLElement) => element.click())));
    for (const tab of tabs) {
      await chatIn(tab).shows(WORDS.afterTools);
      await expect.poll(() => decisionButtons(tab)).toBe(0);
    }
    expect(executions()).toBe(2);
  });
});
