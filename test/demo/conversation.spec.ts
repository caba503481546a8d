import { expect } from 'playwright/test';
import { test } from './fixtures.ts';

/** Waits until the demo's server has a copy of the open thread that holds this text, and then reloads. */
async function reloadOnceStored(page, text: string | RegExp) {
  const address = `/api/threads/${new URL(page.url()).hash.slice(1)}`;
  await expect.poll(async () => (await page.request.get(address)).text()).toMatch(text);
  await page.reload();
}

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('button', { name: /attach/i })).toBeVisible();
});

test('steps between the versions of an edit, each with its later turns, also after a reload', async ({
  page,
  chat,
}) => {
  await chat.send('weather');
  await expect(chat.transcript).toContainText('A jacket will do for the evening.');
  await chat.idle();
  await chat.send('plums');
  await expect(chat.transcript).toContainText('fail or long.');
  await chat.idle();

  await chat.transcript.getByRole('article').first().hover();
  await chat.button('Edit').first().click();
  await page.getByRole('textbox', { name: 'Edit message' }).fill('sources');
  await chat.button('Save').click();
  await expect(chat.button('Source 2: DOM Standard: Shadow trees')).toBeVisible();
  await expect(chat.transcript).not.toContainText('plums');
  await chat.idle();

  await chat.button('Previous version').click();
  await expect(chat.transcript).toContainText('plums');
  await expect(chat.transcript).not.toContainText('Web components');
  await reloadOnceStored(page, '"shown":0');
  await expect(chat.transcript.getByRole('article')).toHaveCount(4);
  await chat.button('Next version').click();
  await expect(chat.transcript).toContainText('Web components rest on three standards');
  await expect(chat.transcript.getByRole('article')).toHaveCount(2);
});

test('keeps a failed reply as a version of its retry, through a reload', async ({ page, chat }) => {
  await chat.send('fail, then reload');
  await expect(page.getByRole('alert')).toBeVisible();
  await reloadOnceStored(page, '"ending":"failed"');
  await expect(page.getByRole('alert')).toContainText('The model is overloaded.');
  await chat.button('Retry').click();
  await expect(chat.transcript).toContainText('for the first attempt only.');
  await reloadOnceStored(page, /only\.","state":"done"\}\]\}\],"facts":(?!.*disconnected)/);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await chat.button('Previous version').click();
  await expect(chat.transcript).toContainText('Let me look into that');
  await expect(page.getByRole('alert')).toContainText('The model is overloaded.');
});

test('tells a stopped reply from one that a reload cut off, also after another reload', async ({ page, chat }) => {
  await chat.send('a long story');
  await expect(chat.transcript).toContainText('Part 1 of 30');
  await chat.button('Stop').click();
  await reloadOnceStored(page, '"ending":"stopped"');
  const [stopped, cut] = [1, 3].map((index) => chat.transcript.getByRole('article').nth(index));
  await expect(stopped).toContainText('Stopped');

  await chat.send('another long one');
  await reloadOnceStored(page, /another long one.*Part 1 of 30/);
  await chat.send('plums');
  await expect(chat.transcript).toContainText('fail or long.');
  await reloadOnceStored(page, '**long**.');
  await expect(stopped).toContainText('Stopped');
  await expect(cut).toContainText('Cut off by a lost connection');
});

test('says so when a thread cannot be opened, and names the one that stays on screen', async ({ page, chat }) => {
  await chat.send('plums');
  await expect(chat.transcript).toContainText('fail or long.');
  const address = page.url();
  await page.route('**/api/threads/*', (route) => route.abort());
  await chat.button('New chat').click();
  await expect(page.getByRole('alert')).toContainText('could not be opened');
  expect(page.url()).toBe(address);
  await page.unroute('**/api/threads/*');
  await chat.button('New chat').click();
  await expect(page.getByText('How can I help?')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

for (const second of ['Approve', 'Deny']) {
  test(`runs an approved tool once when another tab then chooses ${second}`, async ({ page, context, chat }) => {
    const statuses = [];
    context.on('response', (response) => response.url().endsWith('/api/chat') && statuses.push(response.status()));
    await chat.send('deploy from two tabs');
    await reloadOnceStored(page, /^(?!.*disconnected).*approval-requested/);
    const other = await context.newPage();
    await other.goto(page.url());
    const choice = other.getByRole('button', { name: second, exact: true });
    await expect(choice).toBeEnabled();

    await page.bringToFront();
    await chat.button('Approve').click();
    await expect(chat.transcript).toContainText('is deployed');
    await other.bringToFront();
    await choice.click();
    await expect(other.getByRole('region', { name: 'Conversation' })).toContainText('Already decided');
    await expect(other.getByRole('button', { name: /^(Approve|Deny)$/ })).toHaveCount(0);
    // The server refuses the second decision before `streamText`, which alone can run the tool.
    expect(statuses).toEqual([200, 200, 409]);
    await other.reload();
    await expect(other.getByRole('region', { name: 'Conversation' })).toContainText('is deployed');
  });
}

test("a message from an older tab begins a second chat, and erases none of the other tab's", async ({
  page,
  context,
  chat,
}) => {
  await chat.send('two tabs');
  await reloadOnceStored(page, /^(?!.*disconnected).*scripted model/);
  const address = page.url();
  const other = await context.newPage();
  await other.goto(address);
  const transcript = other.getByRole('region', { name: 'Conversation' });
  await expect(transcript).toContainText('two tabs');

  await page.bringToFront();
  await chat.send('from the first');
  await reloadOnceStored(page, /^(?!.*disconnected).*from the first.*scripted model/);
  await other.bringToFront();
  await other.getByRole('textbox', { name: 'Message', exact: true }).fill('from the second');
  await other.keyboard.press('Enter');
  await expect(other).not.toHaveURL(address);
  await reloadOnceStored(other, 'from the second');
  await expect(transcript).toContainText('from the second');
  await other.goto(address);
  await expect(transcript).toContainText('from the first');
});
