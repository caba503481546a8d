// `persist` and the set of threads on every connection tag, against the real servers.

import { WORDS } from '@ghost-ui/core/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createId } from '../../../runtime/id.js';
import { build, chatIn, useBrowser } from '../../src/connect/site.js';
import { startProxy, type Proxy } from '../backends/support/proxy.js';

const BACKENDS = [
  { name: 'ai-sdk', approves: true },
  { name: 'ag-ui', approves: true },
  { name: 'a2a', isOnServer: true },
  { name: 'langgraph', approves: true, isOnServer: true, lists: true },
  { name: 'eve', approves: true, isOnServer: true },
  { name: 'opencode', approves: true, isOnServer: true, lists: true },
];

const createKey = () => createId().slice(0, 8);
const openPage = useBrowser();
beforeAll(build);

describe.for(BACKENDS)('the threads of $name', ({ name, approves, isOnServer, lists }) => {
  const tag = `ghost-${name}`;
  let server: any;
  let proxy: Proxy;

  async function open(attributes = '') {
    const { page, chat } = await openPage(
      `<${tag} src="${proxy.url}" ${attributes}><ghost-chat></ghost-chat></${tag}>`,
    );
    await chat.box.waitFor();
    const call = (command: string, ...given: unknown[]) =>
      page
        .locator(tag)
        .evaluate((element: any, [command, given]: any) => element.threads[command](...given), [command, given]);
    const read = () =>
      page.locator(tag).evaluate((element: any) => {
        const { list, open } = element.threads.getSnapshot();
        return { items: list.items, id: open.id };
      });
    async function echo(word: string) {
      await chat.send(`echo ${word}`);
      await chat.shows(`Echo ${word}`);
      await chat.idle();
    }
    return { page, chat, call, read, echo, ids: async () => (await read()).items.map(({ id }) => id) };
  }

  beforeAll(async () => {
    server = await (await import(`../backends/${name}/server.ts`)).startServer();
    proxy = await startProxy(server.url);
  });
  afterAll(async () => {
    await proxy?.close();
    await server?.close();
  });

  test('come back after a reload and in another tab, with their drafts and requests', async () => {
    const key = createKey();
    const { page, chat, call, read, echo, ids } = await open('persist="user-42"');
    await echo('first');
    const first = (await read()).id;
    await call('newThread');
    await echo('second');
    if (approves) {
      await chat.send(`tool ${key}`);
      await chat.button('Approve').waitFor();
    }
    const second = (await read()).id;
    await chat.box.fill('A draft');
    await page.reload();
    await chat.shows('Echo second');
    await expect.poll(() => chat.box.inputValue()).toBe('A draft');
    await call('loadMore');
    await expect.poll(ids).toEqual([second, first]);

    if (approves) {
      const other = await page.context().newPage();
      await other.goto(page.url());
      await chatIn(other).button('Approve').press('Enter');
      await chatIn(other).shows(WORDS.afterTools);
      if (!isOnServer) await chat.shows(WORDS.afterTools);
      expect(await server.executions(key)).toBe(1);
    }
    await call('open', first);
    await chat.shows('Echo first');
    await echo('third');
    const supports = await page.locator(tag).evaluate((element: any) => element.threads.getSnapshot().supports);
    expect(!!supports.serverKeepsRemoved).toBe(!!isOnServer && !lists);
    await call('remove', second);
    await expect(call('open', second)).rejects.toThrow('no stored thread');
    await page.reload();
    await chat.box.waitFor();
    await call('loadMore');
    expect(await ids()).toEqual([first]);
  });

  test.runIf(lists)('are listed, renamed, searched and deleted on the server', async () => {
    const [word, title] = [createKey(), `Named ${createKey()}`];
    const author = await open();
    await author.echo(word);
    await author.call('loadMore');
    const { id } = await author.read();
    await author.call('rename', id, title);

    const elsewhere = await open();
    await elsewhere.call('search', name === 'langgraph' ? word : title);
    expect((await elsewhere.read()).items).toMatchObject([{ id, title }]);
    await elsewhere.call('pin', id, true);
    await elsewhere.call('search', '');
    expect((await elsewhere.read()).items[0]).toMatchObject({ id, title, pinned: true });
    expect(JSON.stringify(await elsewhere.call('readMessages', id))).toContain(`Echo ${word}`);
    await elsewhere.call('remove', id);
    await author.call('search', title);
    expect(await author.ids()).toEqual([]);
  });
});
