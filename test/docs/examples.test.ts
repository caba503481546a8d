import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { build } from 'vite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { sourceAlias } from '../../scripts/source-alias.mjs';
import { serve } from '../integration/backends/support/loopback.js';
import { startServer } from '../src/adapters/ai-sdk/server.js';
import { chromiumOptions } from '../support/browsers/find.mjs';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const example = (name) => readFileSync(path(`examples/${name}`), 'utf8');
const MODULES = [
  'own-endpoint',
  'renderers',
  'controller',
  'sign-in',
  'expired-session',
  'page-context',
  'ratings',
  'language',
  'question',
  'read-only-turns',
];
let browser, server, backend;

beforeAll(async () => {
  const entry = {
    ghost: path('../../src/cdn/ghost.ts'),
    testing: path('../../src/testing/index.ts'),
    ...Object.fromEntries(MODULES.map((name) => [name, path(`examples/${name}.ts`)])),
  };
  const { output }: any = await build({
    configFile: false,
    logLevel: 'error',
    base: '/ghost/',
    resolve: { alias: sourceAlias },
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: entry, preserveEntrySignatures: 'strict', output: { entryFileNames: '[name].js' } },
    },
  });
  backend = await startServer();
  server = await serve(async (request) => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === '/api/reply') return new Response(`You asked: ${await request.text()}`);
    if (pathname === '/api/chat') return fetch(backend.url, { method: 'POST', body: await request.text() });
    const code = output.find(({ fileName }) => pathname === `/ghost/${fileName}`)?.code;
    return new Response(code ?? `<!doctype html>${searchParams.get('body')}`, {
      headers: { 'content-type': `text/${code ? 'javascript' : 'html'}; charset=utf-8` },
    });
  });
  browser = await chromium.launch(chromiumOptions());
}, 180_000);
afterAll(() => Promise.all([browser?.close(), server?.close(), backend?.close()]));

async function open(body, script = '') {
  const page = await browser.newPage();
  await page.goto(`${server.url}/?body=${encodeURIComponent(body)}`);
  await page.evaluate(`(async () => { ${script} })()`);
  return { page, replies: () => page.getByRole('article', { name: 'Assistant' }) };
}

const SCRIPTED = `await import('/ghost/ghost.js');
  window.store = (await import('/ghost/testing.js')).createScriptedStore();
  document.querySelector('ghost-provider').store = store;`;

const SENT_FILES = `Promise.all(store.commands.map(({ attachments }) => attachments[0].file.text()))`;

async function send(page, text) {
  await page.getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
}

it('embeds a chat over an AI SDK route', async () => {
  const { page, replies } = await open(example('embed.html'));
  await send(page, 'Hello');
  await replies().getByRole('paragraph').waitFor();
  expect(backend.bodies.map(({ messages }) => messages[0].parts[0].text)).toEqual(['Hello']);
});

it('sends the settings with no script, and retries with another model', async () => {
  const { page } = await open(example('settings.html'));
  await page.getByRole('switch', { name: 'Search' }).check();
  await page.getByRole('combobox', { name: 'Model' }).waitFor();
  await send(page, 'Hello');
  await expect.poll(() => backend.bodies.at(-1)).toMatchObject({ model: 'fast', search: true });
  await page.getByRole('combobox', { name: 'Model' }).selectOption('thorough');
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect.poll(() => backend.bodies.at(-1)).toMatchObject({ model: 'thorough', trigger: 'regenerate-message' });
});

it('keeps a queue with its file through a reload, and lets one of two tabs send it', async () => {
  const context = await browser.newContext();
  const body = '<ghost-provider><ghost-chat persist="reader" style="height: 500px"></ghost-chat></ghost-provider>';
  async function load(page) {
    await page.goto(`${server.url}/?body=${encodeURIComponent(body)}`);
    await page.evaluate(`(async () => { ${SCRIPTED} })()`);
    return page;
  }
  const first = await load(await context.newPage());
  await send(first, 'Hello');
  await first.getByRole('button', { name: 'Stop' }).waitFor();
  await first
    .locator('[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('Soil') });
  await first.getByRole('textbox').fill('And this');
  await first.getByRole('button', { name: 'Add to queue' }).click();
  const second = await load(await context.newPage());
  await expect
    .poll(async () => (await second.getByText('1 queued').isVisible()) || void (await load(second)), { interval: 500 })
    .toBe(true);

  const tabs = [await load(first), second];
  for (const tab of tabs) await tab.getByText('before a reload or in another tab').waitFor();
  // Each tab has its button in hand before either can hear of the other's click.
  const buttons = await Promise.all(tabs.map((tab) => tab.getByRole('button', { name: 'Send now' }).elementHandle()));
  await Promise.all(buttons.map((button) => button.evaluate((element) => element.click())));
  const sent = async () => (await Promise.all(tabs.map((tab) => tab.evaluate(SENT_FILES)))).flat();
  for (const tab of tabs) await tab.getByText('1 queued').waitFor({ state: 'hidden' });
  await expect.poll(sent).toEqual(['Soil']);
  await context.close();
});

it('makes two lines a whole app, which fills the window and keeps its threads', async () => {
  const { page, replies } = await open(example('app.html'));
  await send(page, 'Keep me');
  await page.getByRole('navigation').getByRole('button', { name: 'Keep me' }).waitFor();
  await page.reload();
  await page.getByRole('article', { name: 'You' }).getByText('Keep me').waitFor();
  expect(await page.locator('ghost-app').boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(page.viewportSize().height);
  await page.getByRole('button', { name: 'New chat' }).click();
  await page.getByText('How can I help?').waitFor();
  expect(await replies().count()).toBe(0);
});

it('still fills the window, in the system font, once the page sets a token', async () => {
  const { page } = await open(`<style>:root { --ghost-radius: 0px }</style>${example('app.html')}`);
  const app = page.locator('ghost-app');
  await page.getByRole('textbox').waitFor();
  expect(await app.boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  expect(await app.evaluate((element) => getComputedStyle(element).fontFamily)).toContain('system-ui');
});

it.each([
  ['body { margin: 20px }', 20],
  ['body { font-family: monospace }', 8],
  ['ghost-ai-sdk { display: block; padding: 20px }', 28],
])('leaves the app where a page with %s puts it', async (css, x) => {
  const { page } = await open(`<style>${css}</style>${example('app.html')}`);
  await page.getByRole('textbox').waitFor();
  expect((await page.locator('ghost-app').boundingBox()).x).toBe(x);
});

it.each([
  ['the reader', 'dark', '', ''],
  ['a meta tag', 'light', '<meta name="color-scheme" content="dark">', ''],
  ['a later switch', 'light', '', "document.documentElement.style.colorScheme = 'dark'"],
] as const)('is dark in a page with no styles when %s says so', async (_, colorScheme, head, script) => {
  const { page } = await open(head + example('app.html'));
  await page.emulateMedia({ colorScheme });
  await page.getByRole('textbox').waitFor();
  await page.evaluate(script);
  const color = () => page.locator('ghost-app').evaluate((element) => getComputedStyle(element).color);
  await expect.poll(color).toBe('rgb(236, 236, 238)');
});

it('switches threads and keeps a rating with the pieces alone', async () => {
  const { page } = await open(example('pieces.html'), "await import('/ghost/ghost.js')");
  await send(page, 'Rate me');
  await page.getByRole('button', { name: 'Good reply' }).click();
  await page.getByRole('button', { name: 'New chat' }).click();
  await page.getByText('How can I help?').waitFor();
  await page.getByRole('button', { name: 'Rate me' }).click();
  await page.getByRole('button', { name: 'Good reply', pressed: true }).waitFor();
});

it("chats with the page's own endpoint", async () => {
  const { page, replies } = await open('<ghost-chat></ghost-chat>', "await import('/ghost/own-endpoint.js')");
  await page.getByRole('button', { name: 'Where is my order?' }).click();
  await expect.poll(() => replies().getByRole('paragraph').textContent()).toBe('You asked: Where is my order?');
});

it('lays out a thread and a composer, beside an element of its own', async () => {
  const body = example('layout.html').replace('</ghost-provider>', '<message-count></message-count>$&');
  const { page } = await open(body, `${SCRIPTED} await import('/ghost/controller.js')`);
  await page.getByText('0 messages').waitFor();
  await send(page, 'Hello');
  await page.getByText('1 messages').waitFor();
  expect(await page.getByRole('article', { name: 'You' }).getByText('Hello').count()).toBe(1);
});

it('opens an artifact in a panel whose code a plain page fetches by itself', async () => {
  const { page } = await open(example('panel.html'), SCRIPTED);
  await page.waitForFunction('document.querySelector("ghost-chat").artifactCards');
  await page.evaluate((text) => (window as any).store.write(text), '```html\n<h1>Hello</h1>\n```');
  await page.evaluate('store.finish()');
  await page.getByRole('button', { name: 'Run' }).click();
  expect(await page.frameLocator('iframe[sandbox]').frameLocator('iframe').locator('h1').textContent()).toBe('Hello');
});

it('draws parts with custom renderers', async () => {
  const { page } = await open(
    example('layout.html'),
    `${SCRIPTED}
    document.querySelector('ghost-thread').renderers = (await import('/ghost/renderers.js')).renderers;
    store.add({ type: 'data', id: 'p', name: 'progress', data: { value: 0.5 } });
    window.call = store.requestApproval('get_weather', {});`,
  );
  await page.getByRole('button', { name: 'Approve' }).click();
  await page.evaluate('store.settleTool(call, { output: { celsius: 18 } })');
  expect(await page.locator('output').textContent()).toBe('18 °C');
  expect(await page.locator('progress').getAttribute('value')).toBe('0.5');
});

it("sends the user's token, keeps their threads, and leaves none after they sign out", async () => {
  const { page, replies } = await open(
    example('usage.html'),
    "await import('/ghost/ghost.js'); window.account = await import('/ghost/sign-in.js')",
  );
  const row = page.getByRole('navigation').getByRole('button', { name: 'My secret' });
  await page.evaluate("account.signIn('ada', async () => 'token-1')");
  const request = page.waitForRequest('**/api/chat');
  await send(page, 'My secret');
  expect((await request).headers().authorization).toBe('Bearer token-1');
  await replies().getByRole('paragraph').waitFor();
  await row.waitFor();
  await page.getByRole('textbox').fill('Not sent');
  await page.evaluate("account.signOut('ada')");
  await page.getByText('How can I help?').waitFor();
  await page.getByText('No chats yet').waitFor();
  await page.evaluate("account.signIn('ada', async () => 'token-2')");
  await send(page, 'Back again');
  await page.getByRole('navigation').getByRole('button', { name: 'Back again' }).waitFor();
  expect(await row.count()).toBe(0);
});

it('tells the page of a 401, and sends the message again on Retry', async () => {
  const { page, replies } = await open(
    example('embed.html'),
    "(await import('/ghost/expired-session.js')).onUnauthorized(() => (document.title = 'Sign in'))",
  );
  await page.route('**/api/chat', (route) => route.fulfill({ status: 401 }), { times: 1 });
  await send(page, 'Hello');
  await page.getByRole('alert').getByText('You need to sign in.').waitFor();
  expect(await page.title()).toBe('Sign in');
  await page.getByRole('button', { name: 'Retry' }).click();
  await replies().getByRole('paragraph').waitFor();
});

it('sends a file inside the message, and refuses one of another type', async () => {
  const { page } = await open(example('attachments.html'), "await import('/ghost/ghost.js')");
  await page.getByRole('button', { name: 'Attach' }).waitFor();
  await page.locator('[type=file]').setInputFiles([
    { name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('Soil') },
    { name: 'b.zip', mimeType: 'application/zip', buffer: Buffer.from([0, 255]) },
  ]);
  await page.getByRole('alert').getByText('b.zip').waitFor();
  const request = page.waitForRequest('**/api/chat');
  await send(page, 'Read this');
  const files = (await request).postDataJSON().messages[0].parts.filter(({ type }) => type === 'file');
  expect(files).toMatchObject([{ filename: 'a.txt', url: `data:text/plain;base64,${btoa('Soil')}` }]);
});

it("sends a suggestion with the page's own field, and posts the reply's rating", async () => {
  const { page } = await open(
    example('suggestions.html'),
    "for (const name of ['ghost', 'page-context', 'ratings']) await import(`/ghost/${name}.js`)",
  );
  await page.getByText('Ask about your order').waitFor();
  const request = page.waitForRequest('**/api/chat');
  await page.getByRole('button', { name: 'Start a return' }).click();
  expect((await request).postDataJSON()).toMatchObject({
    page: '/',
    messages: [{ parts: [{ text: 'Start a return' }] }],
  });
  const rating = page.waitForRequest('**/api/feedback');
  await page.getByRole('button', { name: 'Good reply' }).click();
  expect((await rating).headers()['content-type']).toBe('application/json');
  expect((await rating).postDataJSON()).toEqual({
    value: 'up',
    messageId: expect.any(String),
    threadId: expect.any(String),
  });
});

it('takes Retry and Edit away', async () => {
  const { page } = await open(example('embed.html'));
  const buttons = page.getByRole('button', { name: /^(Retry|Edit)/ });
  await send(page, 'Hello');
  await expect.poll(() => buttons.count()).toBe(2);
  await page.evaluate("import('/ghost/read-only-turns.js').then(() => {})");
  await expect.poll(() => buttons.count()).toBe(0);
});

it('shows the tokens that a route reports', async () => {
  const { page } = await open(example('usage.html'), "await import('/ghost/ghost.js')");
  const chunks = [
    { type: 'start' },
    { type: 'text-start', id: 't' },
    { type: 'text-delta', id: 't', delta: 'Hi' },
    { type: 'text-end', id: 't' },
    { type: 'finish', messageMetadata: { usage: { inputTokens: 120, outputTokens: 3 } } },
  ];
  const body = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
  await page.route('**/api/chat', (route) => route.fulfill({ contentType: 'text/event-stream', body }));
  await send(page, 'Hello');
  await expect.poll(() => page.locator('ghost-usage').getByRole('button').textContent()).toContain('123');
});

it('speaks German, with a word of its own', async () => {
  const { page } = await open(example('embed.html'), "await import('/ghost/language.js')");
  await page.getByRole('textbox', { name: 'Nachricht' }).waitFor();
  expect(await page.getByRole('button', { name: 'Fragen' }).count()).toBe(1);
});

it('asks a question, and goes on with the answer', async () => {
  const { page, replies } = await open(
    '<ghost-chat></ghost-chat>',
    "await import('/ghost/ghost.js'); await import('/ghost/question.js')",
  );
  await send(page, 'Book a table');
  await page.getByLabel('Guests').fill('4');
  await page.locator('[part~=submit]').click();
  await expect.poll(() => replies().getByText('A table for 4 is booked.').count()).toBe(1);
});
