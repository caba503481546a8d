// The coding run, the composer's tools, the panel and the MCP App, each reached as a visitor reaches it.
import { expect } from 'playwright/test';
import { FALLBACK, test } from './fixtures.ts';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('button', { name: /attach/i })).toBeVisible();
});

test('fixes a bug with a plan, an approved diff, a test run and a sub-agent', async ({ page, chat }) => {
  await chat.button('Fix the checkout bug').click();
  await expect(page.locator('ghost-tool-approval ghost-diff')).toContainText('Math.round(sum(prices) * rate)');
  await expect(page.getByText('1 of 3 done')).toBeVisible();
  await chat.button('Approve').click();
  await expect(chat.button('Deploy the release')).toBeVisible();
  await expect(page.locator('ghost-usage')).toContainText(/\d.* tokens/);

  await page.getByRole('button', { name: /^Worked for .* 10 steps/ }).click();
  await chat.button('Ran npm test Exit code 1').click();
  await chat.button('Ran npm test Done').click();
  await expect(page.locator('ghost-terminal')).toContainText(['Tests 1 failed, 2 passed', 'Tests 3 passed']);
  await page.getByRole('button', { name: /^Ask reviewer/ }).click();
  await expect(page.locator('ghost-subagent')).toContainText('the only place that rounds');
});

test('gives up its plan when the edit is denied', async ({ page, chat }) => {
  await chat.box.pressSequentially('/fi');
  await page.getByRole('option', { name: '/fix' }).click();
  await chat.button('Send').click();
  await chat.button('Deny').click();
  await expect(chat.transcript).toContainText('I left the file as it is');
  await expect(page.getByText('Have the change reviewed')).toBeHidden();
});

test('brings a quote, a mention, a long paste and the settings to the model', async ({ page, context, chat }) => {
  await chat.button('Tour the composer').click();
  await expect(chat.button('Try the queue')).toBeVisible();
  await chat.transcript.getByText('Quote', { exact: true }).dblclick();
  await chat.button('Ask about this').click();
  await expect(chat.box).toHaveValue(/^> Quote/);
  await chat.box.pressSequentially('@test');
  await page.getByRole('option', { name: 'total.test.ts' }).click();
  await context.grantPermissions(['clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('plums '.repeat(2000)));
  await chat.box.press('ControlOrMeta+v');
  await expect(page.locator('ghost-composer').getByText('Pasted text').first()).toBeVisible();
  await page.getByRole('combobox', { name: 'Model' }).selectOption('thorough');
  await page.getByRole('switch', { name: 'Search' }).press('Space');
  await chat.button('Send').click();
  await expect(chat.transcript).toContainText(
    'I received a long text. You mentioned total.test.ts. You quoted a passage. ' +
      'You picked the Thorough model. You turned on Search.',
  );
});

test('queues a message during a reply, and sends it on request', async ({ chat }) => {
  await chat.button('Tour the composer').click();
  await chat.button('Try the queue').click();
  await expect(chat.transcript).toContainText('Part 1 of 30');
  await chat.box.fill('plums');
  await chat.box.press('Enter');
  await chat.button('Stop and send').click();
  await expect(chat.transcript).toContainText(/Stopped.*plums/s);
  await expect(chat.transcript).toContainText(FALLBACK);
});

test('shows two versions of a document, and runs a generated page', async ({ page, chat }) => {
  const panel = page.locator('ghost-panel');
  await chat.button('Write an announcement').click();
  await chat.button('Make it shorter').click();
  await expect(chat.transcript).toContainText('The panel can show what changed.');
  await expect(panel).toContainText('Version 2 of 2');
  await chat.button('Changes').click();
  await expect(panel.locator('ghost-diff')).toContainText(/We have spent.*You asked for/s);

  await chat.button('Make a pricing page').click();
  await expect(chat.transcript).toContainText('Here is the page.');
  await chat.transcript.getByRole('button', { name: /^pricing\.html/ }).click();
  await chat.button('Run').click();
  const generated = panel.frameLocator('iframe').frameLocator('iframe');
  await generated.getByLabel('How many shops?').press('End');
  await expect(generated.getByRole('status')).toHaveText('€90');
});

test('hosts an MCP App, which calls its server once the reader allows it', async ({ page, chat }) => {
  await chat.button('Roll the dice').click();
  await expect(chat.transcript).toContainText('before it calls its server.');
  const app = page.frameLocator('iframe').frameLocator('iframe');
  await app.getByRole('button', { name: 'Roll again' }).click();
  const [response] = await Promise.all([page.waitForResponse('**/api/mcp/call-tool'), chat.button('Allow').click()]);
  const { dice } = (await response.json()).structuredContent;
  await expect.poll(() => app.getByRole('img').evaluateAll((all) => all.map((die) => +die.ariaLabel))).toEqual(dice);
  expect((await page.request.post('/api/mcp/call-tool', { data: { name: 'deploy' } })).status()).toBe(400);
});
