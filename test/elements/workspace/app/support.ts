import { fixture, html } from '@open-wc/testing';
import '../../../../elements/workspace/app/define.js';
import { createLocalRuntime } from '../../../../src/adapters/local/index.js';
import '../../../../src/server.js';
import { createThreads } from '../../../../src/threads/index.js';
import { all, buttonIn, click, key, one, press, textIn, type, until } from '../../support/dom.js';

/** A server's `storage`, in memory. While `before[method]` is set, each such call first waits for it, or fails with it. */
export function createStorage() {
  const stored = new Map();
  const before: Record<string, () => Promise<unknown>> = {};
  const methods = {
    list({ limit, cursor = 0, query = '' }) {
      const found = [...stored.values()]
        .filter(({ updatedAt, title, texts }) => updatedAt && [title, ...texts].join().includes(query))
        .sort((first, second) => second.pinned - first.pinned || second.updatedAt - first.updatedAt);
      const end = Number(cursor) + limit;
      return { threads: found.slice(Number(cursor), end), cursor: end < found.length ? String(end) : undefined };
    },
    load: (id) => stored.get(id),
    save: (thread, replaces) => stored.get(thread.id)?.revision === replaces && !!stored.set(thread.id, thread),
    remove: (id) => void stored.delete(id),
  };
  const calls = Object.entries(methods).map(([name, method]: any) => [
    name,
    async (...given) => (await before[name]?.(), method(...given)),
  ]);
  return { storage: Object.fromEntries(calls), stored, before };
}

export const offline = () => Promise.reject(Object.assign(new Error('No network.'), { code: 'offline' }));

async function* echo({ prompt }) {
  yield `Echo ${prompt}`;
}

export const setOver = (options = {}) =>
  createThreads({ ...options, runtime: (thread) => createLocalRuntime({ ...thread, run: echo }) });

export async function mountApp(threads, properties = {}, width = 760) {
  const box: any = await fixture(html`<div><ghost-app style="width: ${width}px; height: 480px"></ghost-app></div>`);
  const app = Object.assign(box.firstElementChild, properties, { threads });
  await until(() => one(app, '[type="search"]'));
  return app;
}

export const titles = (app) => all(app, 'li .title > :first-child').map(textIn);
export const shows = (app, text) => until(() => textIn(app.thread).includes(text), `the chat to show ${text}`);

/** Sends a first message in a new chat. */
export async function startChat(app, text) {
  app.threads.newThread();
  await app.composer.send(text);
  await shows(app, `Echo ${text}`);
  await until(() => titles(app).includes(text));
}

export async function choose(app, title, command) {
  buttonIn(app, title).focus();
  await click(buttonIn(buttonIn(app, title).parentElement, 'Chat options'));
  await press(await until(() => one(app, '[role="menu"]')), command);
}

export async function enter(text) {
  await type(text);
  await key('Enter');
}
