import { expect } from 'playwright/test';
import { test } from './fixtures.ts';

test.use({ fromSource: true });

test('the demo and the manual lead to each other', async ({ page, chat }) => {
  await page.goto('/');
  // Until the app has drawn, the link stands elsewhere on the page.
  await expect(chat.button('Attach files')).toBeVisible();
  await page.getByRole('link', { name: 'Manual' }).click();
  // The first visit starts the site's generator.
  await expect(page.getByRole('heading', { name: 'Manual' })).toBeVisible({ timeout: 90_000 });
  await expect(page.frameLocator('iframe').getByRole('button', { name: 'Approve' })).toBeVisible();
  await page.getByRole('link', { name: 'Demo', exact: true }).click();
  await expect(chat.sidebar).toBeVisible();
});
