import { expect } from 'playwright/test';
import { FALLBACK, test } from './fixtures.js';

function deferred() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

/** Notes the last text and the thread of each request from any tab. Requests wait until `release` is called. */
async function watchRequests(context, { isHeld = true } = {}) {
  const bodies = [];
  const gate = deferred();
  if (!isHeld) gate.resolve();
  await context.route('**/api/chat', async (route) => {
    bodies.push(route.request().postDataJSON());
    await gate.promise;
    await route.fallback();
  });
  const texts = () => bodies.map(({ messages }) => messages.at(-1).parts.at(-1).text);
  return { bodies, texts, release: gate.resolve };
}

const queued = ({ page }) => page.locator('[part="queued"] .queued-text');
const queue = ({ page }) => page.locator('[part="queue"]');

async function enqueue(chat, ...texts) {
  await expect(chat.button('Stop')).toBeVisible();
  for (const text of texts) {
    await chat.box.fill(text);
    await chat.box.press('Enter');
    await expect(queued(chat).last()).toHaveText(text);
  }
}

test.beforeEach(({ page }) => page.goto('/'));

test('queued messages go to their own thread while another is on screen', async ({ chat, context }) => {
  const { bodies, texts, release } = await watchRequests(context);
  await chat.send('Alpha');
  await enqueue(chat, 'Beta', 'Gamma');
  await chat.newChat();
  await expect(queued(chat)).toHaveCount(0);
  release();
  await expect.poll(texts).toEqual(['Alpha', 'Beta', 'Gamma']);
  expect(new Set(bodies.map(({ id }) => id)).size).toBe(1);
  await chat.row('Alpha').click();
  await expect(chat.transcript.getByText(FALLBACK)).toHaveCount(3);
  await expect(queued(chat)).toHaveCount(0);
});

test('a second tab shows the queue, and neither sends it again nor holds it up', async ({ chat, context, openTab }) => {
  await chat.ask('Alpha');
  const { texts, release } = await watchRequests(context);
  await chat.send('Beta');
  await enqueue(chat, 'Gamma', 'Delta');
  const other = await openTab();
  await expect(queued(other)).toHaveText(['Gamma', 'Delta']);
  release();
  for (const tab of [chat, other]) {
    await expect(tab.transcript.getByText(FALLBACK)).toHaveCount(4);
    await expect(queued(tab)).toHaveCount(0);
  }
  expect(texts()).toEqual(['Beta', 'Gamma', 'Delta']);
});

test('a queue waits after a failed request and a reload, and then goes out once', async ({ chat, page, context }) => {
  await chat.ask('Alpha');
  const failure = deferred();
  await page.route('**/api/chat', (route) => failure.promise.then(() => route.abort()), { times: 1 });
  await chat.send('Beta');
  await enqueue(chat, 'Gamma', 'Delta');
  const { texts } = await watchRequests(context, { isHeld: false });
  failure.resolve();
  await expect(queue(chat)).toContainText('Paused');
  await page.reload();
  await expect(queued(chat)).toHaveText(['Gamma', 'Delta']);
  await chat.button('Send now').first().click();
  await expect(chat.transcript.getByText(FALLBACK)).toHaveCount(3);
  expect(texts()).toEqual(['Beta\n\nGamma', 'Delta']);
  await page.reload();
  await expect(chat.transcript.getByText(FALLBACK)).toHaveCount(3);
  await expect(queued(chat)).toHaveCount(0);
});
