import { readFileSync } from 'node:fs';
import { WORDS } from '@ghost-ui/core/testing';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { createId } from '../../../runtime/id.js';
import { build, heldChunks, useBrowser } from '../../src/connect/site.js';
import { startProxy, type Proxy } from '../backends/support/proxy.js';

const BACKENDS = [
  { name: 'ai-sdk', approves: true },
  { name: 'ag-ui', approves: true },
  { name: 'openai' },
  { name: 'a2a', namesThreads: true },
  { name: 'langgraph', approves: true, namesThreads: true },
  { name: 'eve', approves: true, namesThreads: true },
  { name: 'opencode', approves: true, namesThreads: true },
];

const createKey = () => createId().slice(0, 8);
const example = (extension: string) => readFileSync(new URL(`example.${extension}`, import.meta.url), 'utf8');
const openPage = useBrowser();
beforeAll(build);

function putBack(element) {
  return element.evaluate(
    (element) =>
      new Promise((resolve) => {
        element.addEventListener('ghost-ready', () => resolve(true));
        document.body.append(element);
      }),
  );
}

describe.for(BACKENDS)('the tag of $name', ({ name, approves, namesThreads }) => {
  const tag = `ghost-${name}`;
  let server: any;
  let proxy: Proxy;
  const open = ({ src = proxy.url, attributes = '', ...site } = {}) =>
    openPage(`<${tag} src="${src}" ${attributes}><ghost-chat></ghost-chat></${tag}>`, site);

  async function remove(page) {
    const element = await page.locator(tag).elementHandle();
    await element.evaluate((element) => element.remove());
    return element;
  }

  beforeAll(async () => {
    server = await (await import(`../backends/${name}/server.ts`)).startServer();
    proxy = await startProxy(server.url);
  });
  afterEach(() => proxy.restore());
  afterAll(async () => {
    await proxy?.close();
    await server?.close();
  });

  test('paints and takes a message before its SDK arrives, and downloads no other', async () => {
    const { prepare, release } = heldChunks();
    const { chat, downloads } = await open({ prepare });
    await chat.send('echo early');
    await chat.box.fill('A draft');
    expect(downloads).toEqual(['ghost.js']);
    release();
    await chat.shows('Echo early');
    expect(await chat.box.inputValue()).toBe('A draft');
    const chunks = downloads.map((file) => /^chunks\/(.+)-[\w-]{8}\.js$/.exec(file)?.[1]);
    const loaded = BACKENDS.filter((backend) => chunks.includes(backend.name));
    expect(loaded.map((backend) => backend.name)).toEqual([name]);
  });

  test('streams through CRLF frames, comments and split characters', async () => {
    proxy.reframe();
    proxy.split();
    const key = createKey();
    const { chat } = await open();
    await chat.send(`hold ${key}`);
    await chat.shows(WORDS.beforeHold.trim());
    await chat.button('Stop').waitFor();
    await server.release(key);
    await chat.shows(WORDS.beforeHold + WORDS.afterHold);
    await chat.idle();
  });

  if (approves) {
    test('runs a tool once it is approved, also after the tag was out of the page', async () => {
      const key = createKey();
      const { page, chat } = await open();
      await chat.send(`tool ${key}`);
      await chat.button('Approve').waitFor();
      await putBack(await remove(page));
      await chat.button('Approve').waitFor();
      expect(await server.executions(key)).toBe(0);
      await chat.button('Approve').press('Enter');
      await chat.shows(WORDS.afterTools);
      expect(await server.executions(key)).toBe(1);
    });
  }

  /** The text is either back in the composer, or in the thread with a button that runs it again. */
  async function goOn(chat, text: string) {
    if ((await chat.box.inputValue()) === text) await chat.button('Send').click();
    else await chat.button('Retry').first().click();
    await chat.shows('Echo again');
    await chat.idle();
    await expect.poll(() => chat.messages.count()).toBe(2);
  }

  test.for([
    [401, /sign in \(HTTP 401\)/],
    [500, /HTTP 500/],
    ['html', /HTML page/],
  ] as const)('names the cause of failure %s, keeps the text and goes on', async ([failure, cause]) => {
    proxy.fail(failure);
    const { chat } = await open();
    await chat.send('echo again');
    expect(await chat.alert()).toMatch(cause);
    proxy.restore();
    await goOn(chat, 'echo again');
  });

  test('names a server that cannot be reached, and keeps the text', async () => {
    const closed = await startProxy(server.url);
    closed.cut();
    const { chat } = await open({ src: closed.url });
    await chat.send('echo again');
    expect(await chat.alert()).toContain(`Could not reach ${new URL(closed.url).origin}`);
    closed.restore();
    await goOn(chat, 'echo again');
    await closed.close();
  });

  test("names a wrong path on the page's own origin", async () => {
    const { chat } = await open({ src: '/nowhere/' });
    await chat.send('echo again');
    expect(await chat.alert()).toMatch(/Nothing answers chat requests at this address \(HTTP 404\)/);
  });

  test('takes an address with a trailing slash', async () => {
    const { chat } = await open({ src: `${proxy.url}/` });
    await chat.send('echo slash');
    await chat.shows('Echo slash');
  });

  test('closes its connections when it is removed, and shows the thread when it is put back', async () => {
    const key = createKey();
    const { page, chat } = await open();
    await chat.send(`hold ${key}`);
    await chat.shows(WORDS.beforeHold.trim());
    await expect.poll(proxy.connections).toBeGreaterThan(0);
    const element = await remove(page);
    await expect.poll(proxy.connections).toBe(0);
    await putBack(element);
    // OpenCode stores no text until it is finished.
    await (name === 'opencode' ? chat.button('Stop').waitFor() : chat.shows(WORDS.beforeHold.trim()));
    const status = () => element.evaluate((element: any) => element.store.getSnapshot().messages.at(-1).status);
    // A server goes on with the run. A reply that lived in the page was cut, and must not pass for a whole one.
    await expect.poll(status).toMatch(namesThreads ? /streaming/ : /error|stopped/);
    await server.release(key);
    if (namesThreads) await chat.shows(WORDS.beforeHold + WORDS.afterHold);
  });

  if (name === 'ag-ui') {
    test('the page in the docs holds a conversation', async () => {
      const { chat } = await openPage(example('html').replace('/agent', proxy.url), { scripts: [] });
      await chat.send('echo docs');
      await chat.shows('Echo docs');
    });
  }

  if (name === 'opencode') {
    test('a change of agent keeps the session, and one of directory starts a session there', async () => {
      const { page, chat } = await open();
      const set = (...attribute) =>
        page.locator(tag).evaluate((element, [name, value]) => element.setAttribute(name, value), attribute);
      async function say(word) {
        await chat.send(`echo ${word}`);
        await chat.shows(`Echo ${word}`);
        await chat.idle();
        const sessionID = await page.locator(tag).evaluate((element: any) => element.runtime.getThreadId());
        return (await server.client.session.get({ sessionID })).data;
      }
      const first = await say('first');
      await set('thread-id', first.id);
      await set('agent', 'general');
      expect(await say('second')).toMatchObject({ id: first.id, agent: 'general' });
      await set('directory', server.otherDirectory);
      await expect.poll(() => chat.messages.count()).toBe(0);
      expect(await say('third')).toMatchObject({ directory: server.otherDirectory });
    });
  }

  if (name === 'langgraph') {
    test('the script in the docs signs requests, and finds the thread after a reload', async () => {
      const { page, chat } = await open({ prepare: (page) => page.addInitScript(`sessionStorage.token = 'north'`) });
      const runExample = async () => {
        await chat.box.waitFor();
        await page.evaluate(`{ ${example('js')} }`);
      };
      await runExample();
      await chat.send('echo docs');
      await chat.shows('Echo docs');
      await chat.idle();
      expect(proxy.requests.at(-1)!.headers.authorization).toBe('Bearer north');
      await page.reload();
      await runExample();
      await chat.shows('Echo docs');
    });
  }

  if (namesThreads) {
    test('reports the ID of a new thread, takes it back without a reset, and opens it in another page', async () => {
      const { page, chat } = await open();
      await chat.box.waitFor();
      await page.locator(tag).evaluate((element) => {
        element.addEventListener('ghost-thread-id', ({ detail }) => element.setAttribute('thread-id', detail.threadId));
      });
      await chat.send('echo named');
      await chat.shows('Echo named');
      await chat.idle();
      expect(await page.locator(tag).evaluate((element: any) => element.store.getSnapshot().identity.revision)).toBe(0);
      const again = await open({ attributes: `thread-id="${await page.locator(tag).getAttribute('thread-id')}"` });
      await again.chat.shows('Echo named');

      await again.chat.box.fill('A draft');
      await again.page.locator(tag).evaluate((element) => element.removeAttribute('thread-id'));
      await expect.poll(() => again.chat.messages.count()).toBe(0);
      expect(await again.chat.box.inputValue()).toBe('');
    });
  }
});
