import { createRequire } from 'node:module';
import { expect } from 'playwright/test';
import { test } from './fixtures.ts';

for (const path of ['/', '/plain.html']) {
  test.describe(path, () => {
    test.beforeEach(({ page }) => page.goto(path));

    test('says that its model is scripted, and runs an approved tool', async ({ page, chat }) => {
      await expect(page.getByText('The model is scripted')).toBeVisible();
      await chat.send('Please DEPLOY it');
      await expect(chat.transcript.getByRole('group')).toContainText('production');
      await chat.button('Approve').click();
      await expect(chat.transcript).toContainText('is deployed');
      await expect(chat.button('Deploy Approved · Done')).toBeVisible();
    });

    test("asks a question as a form, within the server's limits", async ({ page, chat }) => {
      await chat.button('Plan a trip').click();
      await page.getByRole('radio', { name: 'Kyoto' }).check();
      await page.getByLabel('Travellers').fill('9');
      await page.keyboard.press('Enter');
      await expect(page.getByLabel('Travellers')).toHaveAttribute('aria-invalid', 'true');
      await page.getByLabel('Travellers').fill('8');
      await page.keyboard.press('Enter');
      await expect(chat.transcript).toContainText('"city": "Kyoto"');
    });

    test('shows a denied tool as denied', async ({ chat }) => {
      await chat.send('deploy');
      await chat.button('Deny').click();
      await expect(chat.transcript).toContainText('I left production as it is.');
      await expect(chat.button('Deploy Denied')).toBeVisible();
      await expect(chat.transcript).not.toContainText('deployed');
    });
  });
}

test.describe('the full demo', () => {
  test.beforeEach(async ({ page }) => {
    await page.goto('/');
    await expect(page.getByRole('button', { name: /attach/i })).toBeVisible();
  });

  test('streams rich Markdown', async ({ chat }) => {
    await chat.button('Show me some Markdown').click();
    await expect(chat.transcript).toContainText('Five is a common choice');
    await expect(chat.transcript.getByRole('row')).toHaveCount(4);
    await expect(chat.transcript.locator('math')).toHaveCount(2);
    await expect(chat.button('Copy code')).toBeVisible();
  });

  test("opens a tool call to its output, and edits the user's message", async ({ page, chat }) => {
    await chat.send('Check the weather');
    await chat.button('Get weather Lisbon Done').click();
    await expect(chat.transcript).toContainText('"celsius": 18');
    await chat.button('Edit').click();
    await page.getByRole('textbox', { name: 'Edit message' }).fill('With sources, please');
    await chat.button('Save').click();
    await expect(chat.button('Source 2: DOM Standard: Shadow trees')).toBeVisible();
    await expect(chat.transcript).not.toContainText('Lisbon');
  });

  test('names a failure, and retries it', async ({ page, chat }) => {
    await chat.send('Fail on purpose');
    await expect(page.getByRole('alert')).toContainText('The model is overloaded.');
    await chat.button('Retry').click();
    await expect(chat.transcript).toContainText('That worked.');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });

  test('stops a long reply', async ({ chat }) => {
    await chat.send('Write a long reply');
    await expect(chat.transcript).toContainText('Part 2 of 30');
    await chat.button('Stop').click();
    await expect(chat.transcript).toContainText('Stopped');
    await expect(chat.transcript).not.toContainText('Part 30');
  });

  test('sends an attachment', async ({ page, chat }) => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: /attach/i }).click();
    await (await chooser).setFiles({ name: 'minutes.TXT', mimeType: 'text/plain', buffer: Buffer.from('Plums') });
    await chat.send('Sum this up');
    await expect(chat.transcript).toContainText('I received minutes.TXT.');
  });

  test('brings back a pending approval after a reload, in its own thread only', async ({ page, chat }) => {
    await chat.send('deploy, then reload');
    await expect(chat.button('Approve')).toBeVisible();
    await chat.idle();
    await page.reload();
    await expect(chat.button('Approve')).toBeVisible();
    await chat.button('New chat').click();
    await expect(page.getByText('How can I help?')).toBeVisible();
    await expect(chat.button('Approve')).toHaveCount(0);
    await page.getByRole('navigation').getByText('deploy, then reload').click();
    await chat.button('Approve').click();
    await expect(chat.transcript).toContainText('is deployed');
  });

  test('works from the keyboard alone', async ({ page, chat }) => {
    const tabTo = async (target, key) => {
      for (let presses = 0; presses < 30; presses++) {
        if (await target.evaluate((element) => element.matches(':focus'))) return;
        await page.keyboard.press(key);
      }
      throw new Error('The keyboard did not reach the control.');
    };
    await tabTo(chat.box, 'Tab');
    await page.keyboard.type('deploy by keyboard');
    await page.keyboard.press('Enter');
    await expect(chat.button('Approve')).toBeVisible();
    await chat.idle();
    await tabTo(chat.button('Approve'), 'Shift+Tab');
    await expect(chat.button('Approve')).toBeEnabled();
    await page.keyboard.press('Enter');
    await expect(chat.transcript).toContainText('is deployed');
  });

  for (const colorScheme of ['light', 'dark'] as const) {
    test(`passes axe and fits a phone, in ${colorScheme}`, async ({ page, chat }) => {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await chat.send('deploy for axe');
      await expect(chat.button('Approve')).toBeEnabled();
      await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
      for (const width of [1280, 320]) {
        await page.setViewportSize({ width, height: 700 });
        const { violations } = await page.evaluate(() => (window as any).axe.run());
        expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
        expect(
          await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
        ).toEqual([width, 700]);
      }
    });
  }
});

test('the gallery shows states, and switches theme and direction', async ({ page, chat }) => {
  await page.goto('/gallery.html');
  await page.getByRole('link', { name: 'Tool approval' }).click();
  const approve = chat.button('Approve').first();
  const look = () =>
    approve.evaluate((button) => [getComputedStyle(button).backgroundColor, getComputedStyle(button).direction]);
  const [colour] = await look();
  await page.getByLabel('Theme').selectOption({ index: 2 });
  await page.getByLabel('Direction').selectOption('rtl');
  await expect.poll(look).toEqual([expect.not.stringContaining(colour), 'rtl']);
});
