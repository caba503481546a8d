// What a reload and a lost response leave of a conversation.
import { expect } from 'playwright/test';
import { FALLBACK, test } from './fixtures.ts';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('button', { name: /attach/i })).toBeVisible();
});

/** Whether a second tab shows this, which it can only once the first has stored it. */
async function reloadOnceStored(chat, openTab, check) {
  const other = await openTab();
  await check(other);
  await other.page.close();
  await chat.page.reload();
  await check(chat);
}

/** Lets the next request reach the server and run to its end, and gives the page a reset connection in its place. */
function loseNextResponse(page) {
  const lose = async (route) => {
    await route.fetch();
    await route.abort('connectionreset');
  };
  return page.route('**/api/chat', lose, { times: 1 });
}

test('steps between the versions of an edit, each with its later turns, also after a reload', async ({
  page,
  chat,
  openTab,
}) => {
  await chat.ask('apples');
  await chat.ask('plums');
  await chat.transcript.getByRole('article').first().hover();
  await chat.button('Edit').first().click();
  await page.getByRole('textbox', { name: 'Edit message' }).fill('sources');
  await chat.button('Save').click();
  await expect(chat.button('Source 2: DOM Standard: Shadow trees')).toBeVisible();
  await expect(chat.transcript).not.toContainText('plums');
  await chat.idle();

  await chat.button('Previous version').click();
  await reloadOnceStored(chat, openTab, ({ transcript }) => expect(transcript).toContainText('plums'));
  await chat.button('Next version').click();
  await expect(chat.transcript).toContainText('Web components rest on three standards');
  await expect(chat.transcript.getByRole('article')).toHaveCount(2);
});

test('shows each kind of ending again after a reload', async ({ chat, openTab }) => {
  const endings = {
    plums: FALLBACK,
    limit: 'Cut off at the length limit',
    filter: 'Blocked by a content filter',
    silence: 'No reply',
    fail: 'Did not finish',
  };
  for (const [text, ending] of Object.entries(endings)) await chat.ask(text, ending);
  await chat.send('a long story');
  await expect(chat.transcript).toContainText('Part 1 of 30');
  await chat.button('Stop').click();
  await reloadOnceStored(chat, openTab, async ({ page, transcript }) => {
    await page.setViewportSize({ width: 1280, height: 2400 });
    await expect(transcript.getByRole('article', { name: 'Assistant' })).toContainText([
      ...Object.values(endings),
      'Stopped',
    ]);
  });
});

test('stops the run on the server too', async ({ page, chat }) => {
  await chat.send('a long story');
  await expect(chat.transcript).toContainText('Part 1 of 30');
  await expect(page).toHaveURL(/chat=/);
  await chat.button('Stop').click();
  const replay = await page.request.get(`/api/chat/${new URL(page.url()).searchParams.get('chat')}/stream`);
  expect(await replay.text()).toContain('"type":"abort"');
});

test('keeps a failed reply as a version of its retry, through a reload', async ({ page, chat, openTab }) => {
  await chat.send('fail, then reload');
  await reloadOnceStored(chat, openTab, ({ page }) =>
    expect(page.getByRole('alert')).toContainText('The model is overloaded.'),
  );
  await chat.button('Retry').click();
  await reloadOnceStored(chat, openTab, ({ transcript }) => expect(transcript).toContainText('first attempt only.'));
  await chat.button('Previous version').click();
  await expect(chat.transcript).toContainText('Let me look into that');
  await expect(page.getByRole('alert')).toContainText('The model is overloaded.');
});

test('rejoins a reply that a reload cut off', async ({ page, chat }) => {
  await chat.send('Markdown, please');
  await expect(chat.transcript.getByRole('heading').first()).toBeVisible();
  await page.reload();
  await expect(chat.transcript).toContainText('Five is a common choice');
  await chat.idle();
  await expect(chat.transcript.getByRole('article')).toHaveCount(2);
  await expect(chat.transcript).not.toContainText('Cut off');
});

test('finds out what became of a message and of a decision whose responses were lost', async ({ page, chat }) => {
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request));
  await loseNextResponse(page);
  await chat.send('deploy over a bad line');
  await expect(chat.button('Approve')).toBeEnabled();
  await chat.idle();
  await loseNextResponse(page);
  await chat.button('Approve').click();
  await expect(chat.transcript).toContainText('is deployed');
  await expect(chat.button('Approve')).toHaveCount(0);
  expect(posts).toHaveLength(2);
});

test('keeps a rating, a half-filled form and a message that could not be sent', async ({
  page,
  context,
  chat,
  openTab,
}) => {
  await chat.ask('plums');
  await chat.button('Bad reply').click();
  await page.getByRole('textbox', { name: 'Comment' }).fill('Not about plums');
  await chat.button('Send feedback').click();
  await chat.send('a trip');
  await page.getByLabel('Travellers').fill('3');
  await chat.idle();
  await context.setOffline(true);
  await chat.send('never sent');
  await expect(page.getByRole('alert')).toContainText('You are offline.');
  await context.setOffline(false);
  await reloadOnceStored(chat, openTab, async ({ page, box, button }) => {
    await expect(box).toHaveValue('never sent');
    await expect(page.getByLabel('Travellers')).toHaveValue('3');
    await expect(button('Bad reply').first()).toHaveAttribute('aria-pressed', 'true');
  });
  await chat.button('Edit your comment').click();
  await expect(page.getByRole('textbox', { name: 'Comment' })).toHaveValue('Not about plums');
});
