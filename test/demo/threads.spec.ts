// Several threads, and several tabs.
import { readFileSync } from 'node:fs';
import { expect } from 'playwright/test';
import { FALLBACK, test } from './fixtures.ts';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('button', { name: /attach/i })).toBeVisible();
});

const titles = ({ sidebar }) => sidebar.locator('li .title > :first-child');

test('follows the address, with Back, a reload and a link to no thread', async ({ page, chat }) => {
  await chat.ask('garden');
  await expect(page).toHaveURL(/chat=/);
  const garden = page.url();
  await chat.newChat();
  await expect(page).toHaveURL('/');
  await chat.ask('taxes');
  await page.goBack();
  await expect(page).toHaveURL(garden);
  await expect(chat.transcript).toContainText('garden');
  await page.reload();
  await expect(chat.transcript).toContainText('garden');
  await page.goForward();
  await expect(chat.transcript).toContainText('taxes');
  await page.goto('/?chat=nothing');
  await expect(page.getByRole('alert')).toBeVisible();
  await chat.button('garden').click();
  await expect(chat.transcript).toContainText(FALLBACK);
});

test('renames, pins, searches, exports and deletes while offline', async ({ page, context, chat }) => {
  await chat.ask('sources', 'until it is needed');
  await chat.newChat();
  await chat.ask('taxes');
  await context.setOffline(true);
  await chat.choose('sources', 'Rename');
  await page.keyboard.type('Web: notes');
  await page.keyboard.press('Enter');
  await chat.choose('Web: notes', 'Pin');
  await expect(titles(chat)).toHaveText(['Web: notes', 'taxes']);
  await page.getByRole('searchbox').fill('SHADOW trees');
  await expect(titles(chat)).toHaveText(['Web: notes']);
  await expect(chat.sidebar.locator('.excerpt b')).toHaveText('Shadow');
  await page.keyboard.press('Escape');
  await chat.choose('taxes', 'Delete');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(titles(chat)).toHaveText(['Web: notes']);
  await expect(page.getByText('How can I help?')).toBeVisible();
  await context.setOffline(false);

  await page.reload();
  await expect(chat.sidebar.getByRole('heading', { level: 2 })).toHaveText(['Pinned']);
  const [download] = await Promise.all([page.waitForEvent('download'), chat.choose('Web: notes', 'Export')]);
  expect(download.suggestedFilename()).toBe('Web notes.md');
  expect(readFileSync(await download.path(), 'utf8')).toMatch(
    /^# Web: notes\n\n## You\n\nsources\n\n## Assistant\n\nWeb components.*own tags\. \[1\].*\(https:\/\/dom\.spec/s,
  );
});

test('marks the threads that are replying, waiting or holding a draft, also one that has not begun', async ({
  page,
  chat,
}) => {
  const mark = (title, name) => chat.row(title).getByRole('img', { name });
  await chat.ask('garden');
  await chat.box.fill('and roses?');
  await chat.newChat();
  await chat.send('deploy');
  await chat.newChat();
  await chat.send('a long story');
  await chat.newChat();
  await expect(mark('a long story', 'Replying')).toBeVisible();
  await expect(mark('deploy', 'Waiting for you')).toBeVisible();
  await chat.box.fill('half a thought');
  await chat.button('garden').click();
  await expect(chat.box).toHaveValue('and roses?');
  await chat.button('deploy').click();

  await page.reload();
  await expect(mark('garden', 'Unsent draft')).toBeVisible();
  await chat.button('Unsent draft').click();
  await expect(chat.box).toHaveValue('half a thought');
  await chat.button('Send').click();
  await expect(chat.row('half a thought')).toBeVisible();
  await expect(chat.button('Unsent draft')).toHaveCount(0);
});

test('leaves the old thread at once for one that is slow to load, and stores no message in it', async ({
  page,
  chat,
}) => {
  await chat.ask('garden');
  await chat.newChat();
  await chat.ask('taxes');
  await page.reload();
  await expect(chat.transcript).toContainText(FALLBACK);
  await expect(titles(chat)).toHaveText(['taxes', 'garden']);
  // A transaction that is kept busy makes every read of the database wait.
  await page.evaluate(async () => {
    const request = indexedDB.open('ghost-threads:demo');
    const database: any = await new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const names = [...database.objectStoreNames];
    const store = database.transaction(names, 'readwrite').objectStore(names[0]);
    const wait = () => (window as any).isReleased || (store.count().onsuccess = wait);
    wait();
  });
  await chat.button('garden').click();
  await expect(chat.transcript.getByRole('article')).toHaveCount(0);
  await chat.box.fill('typed meanwhile');
  await page.evaluate(() => ((window as any).isReleased = true));
  await expect(chat.transcript).toContainText('garden');
  await chat.button('Send').click();
  await expect(chat.transcript.getByRole('article')).toHaveCount(4);
  await chat.button('taxes').click();
  await expect(chat.transcript).toContainText('taxes');
  await expect(chat.transcript.getByRole('article')).toHaveCount(2);
});

test('two tabs follow each other, lose no turn, and leave a deleted chat deleted', async ({ page, chat, openTab }) => {
  await chat.ask('two tabs');
  await expect(page).toHaveURL(/chat=/);
  const other = await openTab();
  await expect(other.transcript).toContainText(FALLBACK);
  await chat.ask('from the first');
  await expect(other.transcript).toContainText('from the first');
  await other.ask('from the second');
  for (const tab of [chat, other]) await expect(tab.transcript.getByRole('article')).toHaveCount(6);

  await chat.choose('two tabs', 'Delete');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(other.sidebar).toContainText('No chats yet');
  await other.ask('afterwards');
  await page.reload();
  await expect(titles(chat)).toHaveText(['afterwards']);
});

test('two tabs that decide at the same moment run the tool once', async ({ page, context, chat, openTab }) => {
  const statuses = [];
  context.on('response', (response) => response.request().method() === 'POST' && statuses.push(response.status()));
  await chat.send('deploy from two tabs');
  await expect(page).toHaveURL(/chat=/);
  const tabs = [chat, await openTab()];
  for (const tab of tabs) {
    await tab.idle();
    await tab.button('Approve').click({ trial: true });
  }
  // The later tab's button may be gone by the time of its click, which is as good.
  await Promise.allSettled(tabs.map((tab) => tab.button('Approve').click({ timeout: 5000 })));
  for (const tab of tabs) await expect(tab.transcript).toContainText('is deployed');
  expect(statuses.filter((status) => status !== 409)).toEqual([200, 200]);
});
