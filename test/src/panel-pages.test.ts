// The panel of an app over the AI SDK, in real tabs.

import { createUIMessageStream, createUIMessageStreamResponse } from 'ai';
import type { Page } from 'playwright';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { serve } from '../integration/backends/support/loopback.js';
import { build, chatIn, useBrowser } from './connect/site.js';

const openPage = useBrowser();
beforeAll(build, 300_000);

const headers = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };

function tabOf(page: Page) {
  const panel = page.locator('ghost-panel dialog');
  const cards = page.locator('[part=artifact]');
  return {
    page,
    chat: chatIn(page, 'ghost-app'),
    panel,
    cards,
    shows: (text) => panel.getByText(text).first().waitFor(),
  };
}

/** The test writes each reply, chunk by chunk. */
async function open() {
  const replies = [];
  const server = await serve(({ method }) => {
    if (method !== 'POST') return new Response(null, { status: 204, headers });
    const execute = ({ writer }) => new Promise<void>((end) => replies.push({ writer, end }));
    return createUIMessageStreamResponse({ stream: createUIMessageStream({ execute }), headers });
  });
  onTestFinished(server.close);
  const { page } = await openPage(
    `<ghost-ai-sdk src="${server.url}" persist="user-42"><ghost-app artifacts="tool:write code:html"></ghost-app></ghost-ai-sdk>`,
  );
  let calls = 0;
  async function beginCall(content: string) {
    await expect.poll(() => replies.length).toBe(1);
    const { writer, end } = replies.pop();
    const call = { toolCallId: `call-${++calls}`, toolName: 'write' };
    const { toolCallId } = call;
    writer.write({ type: 'start' });
    writer.write({ type: 'tool-input-start', ...call });
    writer.write({ type: 'tool-input-delta', toolCallId, inputTextDelta: `{"title":"Plan","content":"${content}` });
    return (rest = '', last: object = { type: 'tool-output-available', output: 'ok' }) => {
      writer.write({ type: 'tool-input-available', ...call, input: { title: 'Plan', content: content + rest } });
      writer.write({ toolCallId, ...last });
      writer.write({ type: 'finish' });
      end();
    };
  }
  return { ...tabOf(page), beginCall };
}

test('an artifact stays with its thread through a switch, a reload, a second tab and a retry', async () => {
  const { page, chat, panel, cards, shows, beginCall } = await open();
  await chat.send('Garden');
  const finish = await beginCall('Beans');
  await shows('Beans');
  await chat.button('New chat').first().click();
  await panel.waitFor({ state: 'detached' });
  finish(' and peas');
  await page.locator('ghost-thread-list').getByText('Garden').click();
  await shows('Beans and peas');
  await chat.idle();

  await page.reload();
  await shows('Beans and peas');
  const second = tabOf(await page.context().newPage());
  await second.page.goto(page.url());
  await second.shows('Beans and peas');

  await page.bringToFront();
  await chat.messages.last().hover();
  await page.getByRole('button', { name: /^(Retry|Regenerate)/ }).click();
  (await beginCall('Leeks'))();
  await Promise.all([shows('Leeks'), second.shows('Leeks')]);
  await chat.idle();
  await chat.messages.last().getByRole('button', { name: 'Previous version' }).click();
  await shows('Beans and peas');
  await expect.poll(() => cards.count()).toBe(1);

  await panel.getByRole('button', { name: 'Close' }).click();
  await page.reload();
  await cards.waitFor();
  expect([await panel.count(), await second.panel.count()]).toEqual([0, 1]);
}, 60_000);

test('a panel that was closed stays closed after a reload, though another tab has it open', async () => {
  const { page, chat, panel, cards, shows, beginCall } = await open();
  await chat.send('Garden');
  (await beginCall('Beans'))();
  await shows('Beans');
  await chat.idle();
  const second = tabOf(await page.context().newPage());
  await second.page.goto(page.url());
  await second.panel.getByRole('button', { name: 'Close' }).click();
  await second.cards.click();
  await second.shows('Beans');

  await page.bringToFront();
  await panel.getByRole('button', { name: 'Close' }).click();
  await chat.box.fill('A draft');
  await page.reload();
  await cards.waitFor();
  // The draft comes from the same database as the panel's state.
  await expect.poll(() => chat.box.inputValue()).toBe('A draft');
  await page.waitForLoadState('networkidle');
  expect([await panel.count(), await second.panel.count()]).toEqual([0, 1]);
}, 60_000);

test('a call that was stopped is incomplete, also after a reload', async () => {
  const { page, chat, shows, beginCall } = await open();
  await chat.send('Garden');
  await beginCall('Beans');
  await shows('Beans');
  await chat.button('Stop').click();
  await shows('Did not finish');
  await page.reload();
  await Promise.all([shows('Did not finish'), shows('Beans')]);
}, 60_000);

test('on a phone, the keyboard opens the panel and leads back to an approval', async () => {
  const { page, chat, panel, cards, shows, beginCall } = await open();
  await page.setViewportSize({ width: 360, height: 640 });
  await chat.send('Garden');
  const finish = await beginCall('Beans');
  await cards.press('Enter');
  await shows('Beans');
  finish('', { type: 'tool-approval-request', approvalId: 'ask' });
  await panel.getByRole('alert').waitFor();
  await panel.getByRole('button', { name: 'Back to the chat' }).press('Enter');
  await panel.waitFor({ state: 'detached' });
  await chat.button('Approve').waitFor();
  await expect.poll(() => cards.evaluate((card) => card.matches(':focus'))).toBe(true);
}, 60_000);
