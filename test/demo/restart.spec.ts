import { expect } from 'playwright/test';
import { test } from './fixtures.ts';

test.use({ fromSource: true });

test('loses nothing when the server is killed, and still refuses a repeated decision', async ({ page, chat, demo }) => {
  await page.goto('/');
  await chat.send('deploy before the crash');
  await expect(chat.button('Approve')).toBeEnabled();
  await chat.idle();
  const [decision] = await Promise.all([page.waitForRequest('**/api/chat'), chat.button('Approve').click()]);
  await expect(chat.transcript).toContainText('is deployed');
  await chat.idle();
  await chat.send('a long story');
  await expect(chat.transcript).toContainText('Part 2 of 30');
  await chat.box.fill('a draft');

  // Vite reloads the page once its server is back.
  await Promise.all([page.waitForEvent('load', { timeout: 60_000 }), demo.restart()]);
  await expect(page.getByRole('alert')).toContainText('The server restarted');
  await expect(chat.transcript).toContainText(/is deployed.*Part 2 of 30/s);
  await expect(chat.box).toHaveValue('a draft');
  expect((await page.request.post('/api/chat', { data: decision.postDataJSON() })).status()).toBe(409);
});
