import { renderChat } from './example-server.js';
import { fileURLToPath } from 'node:url';
import { registerStrings } from '@ghost-ui/core';
import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { render } from '@lit-labs/ssr';
import { collectResult } from '@lit-labs/ssr/lib/render-result.js';
import { build } from 'esbuild';
import { html } from 'lit';
import { chromium } from 'playwright';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createHost, message, pending } from '../../elements/support/host.js';
import { serve } from '../../integration/backends/support/loopback.js';
import { chromiumOptions } from '../../support/browsers/find.mjs';

const messages = [
  ...Array.from({ length: 50 }, (_, index) =>
    message(`m${index}`, index % 2 ? 'assistant' : 'user', `Older **note** ${index}.`),
  ),
  message('u', 'user', 'Water the <b>basil</b>?'),
  message('a', 'assistant', [
    { type: 'text', text: '## Basil\n\n- likes **sun**\n\n<script>window.ran = true</script>' },
    { type: 'citation', sourceId: 's' },
    { type: 'source', id: 's', title: 'Herbs' },
    { type: 'input-request', requestId: 'q', revision: 0, prompt: 'Which pot?', state: 'answered' },
    pending('water', { litres: 2 }),
  ]),
];

describe('on the server', () => {
  it('reads the server snapshot, and never subscribes', async () => {
    const input = (text) => ({
      identity: { threadId: 't', revision: 0 },
      messages: [message('a', 'assistant', text)],
      controller: { status: 'ready', send() {} },
    });
    const [served, live] = [input('Served text'), input('Live text')];
    let subscriptions = 0;
    const source: any = {
      getSnapshot: () => live,
      getServerSnapshot: () => served,
      subscribe: () => (subscriptions++, () => {}),
    };
    const page = await renderChat(createChatRuntimeStore(source));
    expect([page.includes('Served text'), page.includes('Live text'), subscriptions]).toEqual([true, false, 0]);
    expect(await renderChat(createChatRuntimeStore({ ...source, getServerSnapshot: undefined }))).not.toContain(
      ' text<',
    );
  });

  it("writes its strings in the language of the element's own lang", async () => {
    registerStrings('nl', { you: 'Jij' });
    const page = await collectResult(
      render(html`<ghost-chat lang="nl" .store=${createHost({ messages }).store}></ghost-chat>`),
    );
    expect([page.includes('aria-label="Jij"'), page.includes('aria-label="You"')]).toEqual([true, false]);
  });

  it('shares nothing between two requests that render in turns', async () => {
    const start = (name) => {
      const store = createLocalRuntime({
        threadId: name,
        messages: [message('a', 'assistant', `Only ${name}`)],
        async *run() {},
      });
      const template = html`<ghost-provider .store=${store}><ghost-thread></ghost-thread><ghost-chat></ghost-chat></ghost-provider>`;
      return { chunks: render(template)[Symbol.iterator](), page: '', done: false };
    };
    const requests = [start('garden'), start('taxes')];
    while (requests.some(({ done }) => !done)) {
      for (const request of requests) {
        const { done, value } = request.chunks.next();
        request.done = !!done;
        if (!done) request.page += await collectResult([value]);
      }
    }
    expect(requests.map(({ page }) => page.match(/Only \w+/g))).toEqual([
      ['Only garden', 'Only garden'],
      ['Only taxes', 'Only taxes'],
    ]);
  });
});

describe.each([
  ['alone', ''],
  ["beside Lit's hydration support", "import '@lit-labs/ssr-client/lit-element-hydrate-support.js';"],
])('in the browser, %s', (_, preamble) => {
  let browser, server;

  beforeAll(async () => {
    const contents = `${preamble}
      import './src/index.ts';
      import { createHost } from './test/elements/support/host.ts';
      window.host = createHost({ messages: ${JSON.stringify(messages)} });`;
    const resolveDir = fileURLToPath(new URL('../../..', import.meta.url));
    const { outputFiles } = await build({
      stdin: { contents, resolveDir },
      bundle: true,
      format: 'esm',
      write: false,
      logLevel: 'error',
    });
    const body = `<!doctype html><meta charset="utf-8"><body style="height: 600px; margin: 0">${await renderChat(createHost({ messages }).store)}`;
    server = await serve(({ url }) =>
      url.endsWith('.js')
        ? new Response(outputFiles[0].text, { headers: { 'content-type': 'text/javascript' } })
        : new Response(body, { headers: { 'content-type': 'text/html' } }),
    );
    browser = await chromium.launch(chromiumOptions());
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  async function open(options = {}) {
    const page = await browser.newPage(options);
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (entry) => entry.type() === 'error' && problems.push(entry.text()));
    await page.goto(server.url);
    const topOf = async (text) => (await page.getByText(text).boundingBox()).y;
    const load = () => page.evaluate('import("/client.js").then(() => new Promise(requestAnimationFrame))');
    const goLive = () => page.evaluate('document.querySelector("ghost-chat").store = host.store; 0');
    return { page, problems, topOf, load, goLive };
  }

  it('is readable with scripts off, from its end', async () => {
    const { page, topOf } = await open({ javaScriptEnabled: false });
    expect(await page.getByRole('article').count()).toBe(messages.length);
    expect(await page.getByRole('heading', { name: 'Basil' }).isVisible()).toBe(true);
    expect(await page.getByText('Water the <b>basil</b>?').count()).toBe(1);
    expect(await page.getByText('litres').isVisible()).toBe(true);
    expect(await topOf('litres')).toBeLessThan(600);
    expect(await page.getByRole('button', { name: 'Approve' }).isDisabled()).toBe(true);
  });

  it('stays as served until it has its store, then goes live with nothing doubled, moved or lost', async () => {
    const { page, problems, topOf, load, goLive } = await open();
    await page.getByRole('textbox').pressSequentially('Typed early');
    const before = await topOf('litres');
    await load();
    expect(await topOf('litres')).toBe(before);
    await goLive();
    await expect.poll(() => page.getByRole('button', { name: 'Approve' }).isEnabled()).toBe(true);
    expect(await page.getByRole('article').count()).toBe(messages.length);
    expect(await page.getByRole('heading', { name: 'Basil' }).count()).toBe(1);
    expect(Math.abs((await topOf('litres')) - before)).toBeLessThan(2);

    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Approve' }).click();
    expect(await page.evaluate('host.calls.map(({ name, text }) => text ?? name)')).toEqual([
      'Typed early',
      'approval',
    ]);
    expect([problems, await page.evaluate('window.ran')]).toEqual([[], undefined]);
  });

  it('keeps the place that the reader has scrolled to', async () => {
    const { page, topOf, load, goLive } = await open();
    await page.getByText('** 36.').evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const before = await topOf('** 36.');
    await load();
    await goLive();
    await page.getByRole('button', { name: 'Approval needed' }).waitFor();
    expect(Math.abs((await topOf('** 36.')) - before)).toBeLessThan(2);
  });
});
