import { WORDS } from '@ghost-ui/core/testing';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { createId } from '../../../../runtime/id.js';
import { build, useBrowser } from '../../../src/connect/site.js';
import { startProxy } from '../support/proxy.js';
import { startServer } from './server.js';

const open = useBrowser();
beforeAll(build);

test('the arrows step between the forks of an edit, also after a reload, and rest during a run', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const proxy = await startProxy(server.url);
  onTestFinished(proxy.close);
  const { page, chat } = await open(
    `<ghost-langgraph src="${proxy.url}" thread-id="${createId()}"><ghost-chat></ghost-chat></ghost-langgraph>`,
  );

  async function expectVersion(position: string, reply: string) {
    await chat.messages.getByText(position, { exact: true }).waitFor();
    await chat.shows(reply);
    await expect.poll(() => chat.messages.count()).toBe(2);
  }

  await chat.send('echo first');
  await chat.shows('Echo first');
  await chat.button('Edit').click();
  await chat.messages.getByRole('textbox').fill('echo second');
  await page.keyboard.press('Enter');
  await expectVersion('2 / 2', 'Echo second');
  await chat.idle();

  await page.reload();
  await expectVersion('2 / 2', 'Echo second');
  await chat.button('Previous version').press('Enter');
  await expectVersion('1 / 2', 'Echo first');

  proxy.fail(500);
  await chat.button('Next version').click();
  await page.getByRole('alert').filter({ hasText: /\S/ }).first().waitFor();
  await expectVersion('1 / 2', 'Echo first');
  proxy.restore();

  await chat.button('Next version').click();
  await expectVersion('2 / 2', 'Echo second');

  await chat.send('hold versions');
  await chat.shows(WORDS.beforeHold.trim());
  await page.getByRole('button', { name: 'Previous version', disabled: true }).waitFor();
  server.release('versions');
  await chat.button('Previous version').waitFor();
});
