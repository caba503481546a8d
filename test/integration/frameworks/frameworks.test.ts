import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { run } from '../package/install.js';
import { buildCopy, buildExample, buildFixtures, serveExample } from './apps.js';
import { approve, button, nextFrames, send, shows, survivors, textBox, tour } from './drive.js';
import { page, scratch, tarball } from './setup.js';

describe.for(['html', 'vue', 'svelte', 'react', 'angular'])('%s', (name) => {
  let folder: string;
  let server: Awaited<ReturnType<typeof serveExample>>;

  beforeAll(async () => {
    folder = await buildExample(name, scratch, tarball);
    await (name === 'html' ? buildCopy(folder) : buildFixtures(name, folder));
    server = await serveExample(folder);
  });
  afterAll(() => server?.close());

  test('the example streams, approves, switches threads, keeps its card and leaks nothing', async () => {
    await page.goto(server.url);
    await tour(page, server.hold);
  });

  if (name === 'html') {
    /** Loads a copy of the package as `window[copy]`, with a function that makes a store which echoes. */
    const load = (copy: string) =>
      page.evaluate(`import('/copy.js?${copy}').then((kit) => {
        window.${copy} = { ...kit, echo: () => kit.createLocalRuntime(async function* ({ prompt }) { yield 'Echo: ' + prompt; }) };
      })`);

    test('wc-late-provider: a composer finds a provider that is attached after it', async () => {
      await page.goto(`${server.url}/blank.html`);
      await load('kit');
      await page.evaluate(async () => {
        document.body.innerHTML =
          '<main><ghost-thread style="height: 20rem"></ghost-thread><ghost-composer></ghost-composer></main>';
        await document.querySelector('ghost-composer').updateComplete;
      });
      await nextFrames(page);
      await page.evaluate(() => void window.kit.provideChatRuntime(document.querySelector('main'), window.kit.echo()));
      await send(page, 'late');
      await shows(page, 'Echo: late');
    });

    test('wc-double-define: two copies of the package each make a working chat', async () => {
      await page.goto(`${server.url}/blank.html`);
      for (const copy of ['first', 'second']) {
        await load(copy);
        await page.evaluate((id) => {
          const chat = Object.assign(document.createElement('ghost-chat'), { id, store: window[id].echo() });
          document.body.appendChild(chat).style.height = '20rem';
        }, copy);
      }
      expect(await page.evaluate(() => window.first.GhostChat === window.second.GhostChat)).toBe(false);
      for (const copy of ['first', 'second']) {
        await send(page.locator(`#${copy}`), copy);
        await shows(page.locator(`#${copy}`), `Echo: ${copy}`);
      }
    });
    return;
  }

  test('wc-ssr-import: the tags pass through the server renderer, and come alive after hydration', async () => {
    expect(readFileSync(join(folder, 'dist/test/server.html'), 'utf8')).toContain('<ghost-chat');
    await page.addInitScript(() =>
      document.addEventListener('readystatechange', () => (window.fromServer ??= document.querySelector('ghost-chat'))),
    );
    await page.goto(`${server.url}/test/server.html`);
    await button(page, 'Plan my weekend').click();
    await page.locator('.weather').waitFor();
    await approve(page);
    expect(await page.evaluate(() => window.fromServer.isConnected)).toBe(true);
    expect(await page.locator('ghost-chat').count()).toBe(1);
  });

  test('the template checker finds each wrong property and event type, and nothing else', async () => {
    const file = readdirSync(join(folder, 'src/test')).find((entry) => /^wrong/i.test(entry))!;
    const lines = readFileSync(join(folder, 'src/test', file), 'utf8').split('\n');
    const expected = lines.flatMap((line, index) => (/wrong:/.test(line) ? [`${file}:${index + 2}`] : []));
    const output = await run(folder, 'npm', 'run', 'check').catch((error) => stripVTControlCharacters(error.message));
    const places = output.matchAll(/src\/(?:test\/)?([\w.-]+)[(:](\d+)[,:]\d+(?!\d*\n\s+\d)/g);
    const found = new Set([...places].map(([, source, line]) => `${source}:${line}`));
    expect(expected.length).toBeGreaterThan(3);
    expect([...found].sort(), output).toEqual(expected.sort());
  });

  test("the page's own state is a store, and its snapshot is reactive", async () => {
    await page.goto(`${server.url}/test/#own-state`);
    await send(page, 'one two three');
    await shows(page, 'You said: one two three');
    await page.getByText('2 messages').waitFor();
  });

  test('the app takes properties, slots, renderers and listeners, and keeps its threads', async () => {
    const card = page.locator('ghost-app > * .weather');
    await page.goto(`${server.url}/test/#app`);
    await button(page, 'Plan my weekend').click();
    await card.waitFor();
    await approve(page);
    await button(page, 'Good reply').last().click();
    await page.getByText('Rated: up').waitFor();
    await page.getByRole('listitem').filter({ hasText: 'Plan my weekend' }).hover();
    await button(page, 'Chat options').click();
    await page.getByRole('menuitem', { name: 'Pin' }).click();
    await page.getByText('Pinned: true').waitFor();
    await page.getByRole('heading', { name: 'Pinned' }).waitFor();
    // The hooks of React and Vue follow a set in Node too, and are tested there.
    if (name === 'svelte' || name === 'angular') await page.getByText('Chats: 1').waitFor();

    await button(page, 'New chat').click();
    await card.waitFor({ state: 'detached' });
    await page.goBack();
    await page.reload();
    await card.waitFor();
    await shows(page, 'Your room is booked.');
    await page.getByRole('button', { name: 'Good reply', pressed: true }).waitFor();
  });

  test.runIf(name === 'angular')('an AI SDK chat in signals is a store', async () => {
    await page.goto(`${server.url}/test/#signal-chat`);
    await send(page, 'Plan my weekend');
    await shows(page, 'by the water.');
    await approve(page);
  });

  test.runIf(name === 'angular')('plain attributes and bound inputs both reach the element', async () => {
    await page.goto(`${server.url}/test/#inputs`);
    const read = () =>
      page.locator('ghost-button').evaluateAll((all) => all.map(({ disabled, label }) => [disabled, label]));
    await expect.poll(read).toEqual([
      [true, 'Plain'],
      [false, 'Clicks: 0'],
    ]);
    await button(page, 'Clicks: 0').click();
    await expect.poll(read).toEqual([
      [true, 'Plain'],
      [true, 'Clicks: 1'],
    ]);
  });

  describe('with a long thread', () => {
    const counter = () => page.getByRole('button', { name: /^Counter/ });
    const append = (text: string) =>
      page.evaluate((text) => window.harness.change((reply) => (reply.parts.at(-1).text += text)), text);

    beforeEach(async () => {
      await page.goto(`${server.url}/test/#harness`);
      await counter().waitFor();
    });

    test('a token updates one message, and neither remounts nor resets a component', async () => {
      await counter().click();
      const updated = await page.locator('ghost-message').evaluateAll((views) => {
        window.before = new Map(views.map((view) => [view, view.message]));
        return views.length;
      });
      expect(updated).toBeGreaterThan(2);
      await append(' and on');
      await shows(page, 'Streaming and on');
      const changed = await page.evaluate(() =>
        [...window.before].flatMap(([view, message]) => (view.message === message ? [] : [message.id])),
      );
      expect(changed).toEqual(['reply']);
      expect(await counter().textContent()).toBe('Counter a: 1');
      await page.evaluate(() => window.harness.change((reply) => (reply.parts[0].data.label = 'b')));
      await page.getByText('Counter b: 1').waitFor();
    });

    test("a component draws a fence in the page's own DOM, and follows its code", async () => {
      const sheet = () => page.evaluate(() => document.querySelector('output')?.textContent);
      await append('\n\n```csv\na');
      await expect.poll(sheet).toBe('Sheet a');
      await append(',b');
      await expect.poll(sheet).toBe('Sheet a,b');
    });

    test('wc-svelte-state: an extended message shows when a new array is published', async () => {
      await page.evaluate(() => {
        window.harness.change((reply) => (reply.parts.at(-1).text += ' anew'));
        window.harness.publish();
      });
      await shows(page, 'Streaming anew');
    });

    test('wc-vue-proxy: a store in reactive state sends a reactive attachment', async () => {
      await page.evaluate(() => window.harness.sendFile());
      await shows(page, 'Received notes.txt: A note');
    });

    test('one renderer may choose another component', async () => {
      await page.evaluate(() => window.harness.change((reply) => (reply.parts[0].data.label = 'done')));
      await page.getByText('Finished').waitFor();
      expect(await counter().count()).toBe(0);
    });

    test('wc-rerender-reset: new inline objects lose no message, draft, scroll position or component state', async () => {
      const viewport = page.getByRole('region');
      const read = () => viewport.evaluate((box) => ({ top: box.scrollTop, height: box.scrollHeight }));
      await counter().click();
      await textBox(page).fill('A draft');
      const end = await read();
      await viewport.hover();
      await page.mouse.wheel(0, -200);
      let place = end;
      await expect
        .poll(async () => {
          const previous = place;
          await nextFrames(page);
          place = await read();
          const isAway = place.height - place.top > end.height - end.top + 100;
          return isAway && place.top === previous.top && place.height === previous.height;
        })
        .toBe(true);

      const renderers = await page.locator('ghost-chat').evaluateHandle((chat) => chat.renderers);
      await page.evaluate(() => window.harness.rerender());
      await page.waitForFunction((old) => document.querySelector('ghost-chat').renderers !== old, renderers);
      await nextFrames(page);
      expect(await read()).toEqual(place);
      expect(await textBox(page).inputValue()).toBe('A draft');
      expect(await counter().textContent()).toBe('Counter a: 1');
    });

    test('leak-on-remove: 100 chats come and go in mid-stream, and leave nothing', async () => {
      const before = await page.evaluate(async () => {
        const { harness, counts } = window;
        const until = async (condition) => {
          while (!condition()) await new Promise(requestAnimationFrame);
        };
        const hide = async () => {
          harness.show(false);
          await until(() => !document.querySelector('ghost-chat'));
        };
        const mounted = { ...counts };
        window.watched = [];
        for (let round = 0; round < 100; round++) {
          await hide();
          harness.show(true);
          await until(() => document.querySelector('.counter'));
          window.watched.push(
            ...[...document.querySelectorAll('ghost-chat, .counter')].map((node) => new WeakRef(node)),
          );
          if (round % 2) harness.change((reply) => (reply.parts.at(-1).text += '.'));
        }
        await hide();
        harness.rerender();
        return mounted;
      });
      expect(before.components).toBe(1);
      expect(before.subscribers).toBeGreaterThan(0);
      await expect.poll(() => page.evaluate(() => window.counts)).toEqual({ components: 0, subscribers: 0 });
      await expect.poll(() => survivors(page)).toBe(0);
    });
  });
});
