import { expect } from 'chai';
import { openDB } from 'idb';
import { createId } from '../../../runtime/id.js';
import { textOf } from '../../../runtime/transcript.js';
import { createLocalRuntime } from '../../../src/adapters/local/index.js';
import { runStorageScenario, storageScenarioNames } from '../../../src/testing/storage-conformance.js';
import { clearStorage, createThreads } from '../../../src/threads/index.js';
import { nextRecord } from '../../../src/threads/storage/format.js';
import { createIndexedDbStorage } from '../../../src/threads/storage/indexed-db.js';
import rowsOfVersion1 from '../../src/threads/fixtures/database-1.json';
import { until } from '../support/dom.js';

describe('threads in IndexedDB', () => {
  const { put } = IDBObjectStore.prototype;
  const closers: (() => void)[] = [];
  let persist: string;
  beforeEach(() => void (persist = createId()));
  afterEach(async () => {
    IDBObjectStore.prototype.put = put;
    for (const close of closers.splice(0)) close();
    await clearStorage(persist);
  });

  async function* run({ prompt }) {
    yield `Re: ${prompt}`;
  }

  function openSet(options = {}) {
    const threads = createThreads({ persist, runtime: (thread) => createLocalRuntime({ ...thread, run }), ...options });
    closers.push(threads.dispose);
    threads.subscribe(() => {});
    const chat = () => threads.getSnapshot().open.store.getSnapshot();
    const texts = () => chat().messages.map(textOf).join('|');
    const titles = () =>
      threads
        .getSnapshot()
        .list.items.map(({ title }) => title)
        .join('|');
    async function say(text: string) {
      await chat().controller.send({ text });
      await until(() => chat().controller.status === 'ready' && texts().endsWith(`Re: ${text}`));
      // A command waits until the thread is stored.
      await threads.pin(threads.getSnapshot().open.id, false).catch(() => {});
    }
    return { threads, chat, texts, titles, say };
  }

  for (const name of storageScenarioNames) {
    it(`conforms: ${name}`, async () => {
      expect(await runStorageScenario(name, createIndexedDbStorage(persist, 'local'))).to.eql({
        name,
        outcome: 'passed',
      });
    });
  }

  it('writes as much for a token in a long thread as in a short one', async () => {
    const storage = createIndexedDbStorage(persist, 'local');
    async function written(length: number) {
      const messages = Array.from({ length }, (_, index) => ({ id: `m${index}` }));
      const first = nextRecord(createId(), undefined, { saved: { threadId: 't', messages } });
      await storage.save(first, undefined);
      const pieces: unknown[] = [];
      IDBObjectStore.prototype.put = function (...request) {
        if (this.name === 'messages') pieces.push(request[0].json);
        return put.apply(this, request);
      };
      const next = nextRecord(first.id, first, {
        saved: { threadId: 't', messages: messages.with(-1, { id: 'new' }) },
      });
      await storage.save(next, first.revision, first);
      IDBObjectStore.prototype.put = put;
      return pieces;
    }
    expect([await written(2), await written(6400)]).to.eql([['[{"id":"new"}]'], ['[{"id":"new"}]']]);
  });

  it('opens the last thread again, follows it from a runtime, and shares nothing with another key', async () => {
    const first = openSet();
    await first.say('one');
    const second = openSet();
    const runtime = createLocalRuntime({ persist, run });
    closers.push(runtime.dispose);
    await second.say('two');
    await until(() => first.texts() === 'one|Re: one|two|Re: two' && runtime.getSnapshot().messages.length === 4);
    const stranger = openSet({ persist: `${persist}-other` });
    await stranger.threads.loadMore();
    expect([stranger.titles(), stranger.texts()]).to.eql(['', '']);
    await clearStorage(`${persist}-other`);
  });

  it('empties every open set when the key is cleared', async () => {
    const set = openSet();
    await set.say('one');
    await clearStorage(persist);
    await until(() => !set.texts() && !set.titles());
    expect(await createIndexedDbStorage(persist, 'local').list({ limit: 9 })).to.eql({ threads: [] });
  });

  it('says that it is full, keeps what it had, and catches up once there is room', async () => {
    const set = openSet();
    await set.say('one');
    IDBObjectStore.prototype.put = function (...request) {
      if (this.name === 'heads') throw new DOMException('Full', 'QuotaExceededError');
      return put.apply(this, request);
    };
    await set.say('two');
    expect(set.chat().controller.storageError?.code).to.equal('storage-full');
    const other = openSet();
    await until(() => other.texts() === 'one|Re: one');
    IDBObjectStore.prototype.put = put;
    await until(() => other.texts() === 'one|Re: one|two|Re: two' && !set.chat().controller.storageError);
  });

  it('starts a new thread in place of a damaged one, says why, and leaves the record', async () => {
    const first = openSet();
    await first.say('sound');
    first.threads.newThread();
    await first.say('damaged');
    const { id } = first.threads.getSnapshot().open;
    const database = await openDB(`ghost-threads:${persist}`);
    closers.push(() => database.close());
    for (const store of ['messages', 'texts']) await database.put(store, { key: ['local', id, 1], json: '[{"id' });

    const later = openSet();
    await until(() => later.chat().controller.storageError?.code === 'thread-damaged');
    await later.say('new');
    await later.threads.search('re: sound');
    expect(later.titles()).to.equal('sound');
    expect((await database.get('messages', ['local', id, 1])).json).to.equal('[{"id');
    await later.threads.remove(id);
    expect(await database.get('messages', ['local', id, 1])).to.equal(undefined);
  });

  it('opens a database of version 1', async () => {
    const database = await openDB(`ghost-threads:${persist}`, 1, {
      upgrade(created) {
        const heads = created.createObjectStore('heads', { keyPath: ['backend', 'id'] });
        heads.createIndex('order', ['backend', 'rank', 'updatedAt', 'id']);
        created.createObjectStore('bodies');
        for (const name of ['messages', 'facts', 'texts']) created.createObjectStore(name, { keyPath: 'key' });
      },
    });
    for (const [store, rows] of Object.entries<any[]>(rowsOfVersion1))
      for (const row of rows) await database.put(store, row, store === 'bodies' ? ['local', 'kept'] : undefined);
    database.close();
    const set = openSet({ threadId: 'kept' });
    await until(() => set.texts() === 'one|Second reply|tool a|' && set.titles() === 'Kept');
    expect(set.chat().messages[1]!.versions).to.eql({ index: 1, count: 2 });
  });
});
