// What Ghost relies on in a `storage`. Each scenario writes threads with IDs of its own, and removes them afterwards.

import { messageOf } from '../../runtime/adapter/failure.js';
import { createId } from '../../runtime/id.js';
import type { ListRequest, StoredThread, ThreadEntry, ThreadStorage } from '../../runtime/threads/storage.js';
import { nextRecord } from '../threads/storage/format.js';
import { check, checkEqual } from './check.js';
import type { ScenarioResult } from './conformance.js';

interface Context {
  readonly storage: ThreadStorage;
  /** A thread that is not stored yet. */
  readonly draft: (changes?: Partial<StoredThread>) => StoredThread;
  readonly create: (changes?: Partial<StoredThread>) => Promise<StoredThread>;
  readonly update: (thread: StoredThread, changes: Partial<StoredThread>) => Promise<StoredThread>;
  /** This scenario's threads, from all pages. */
  readonly list: (request?: Partial<ListRequest>) => Promise<ThreadEntry[]>;
  readonly checkStored: (thread: StoredThread, known?: StoredThread) => Promise<void>;
}

const AWKWARD_TEXT = 'Grüße, 世界 🌍 "quoted" \\ </script> 100%_\n\u0000';

function contentOf(texts: readonly string[]): Partial<StoredThread> {
  const messages = texts.map((text, index) => ({ id: `m${index}`, actor: 'user', parts: [{ type: 'text', text }] }));
  return { texts, saved: { version: 1, threadId: 'thread', messages, facts: [['m0', { ending: 'stopped' }]] } };
}

const idsOf = (threads: readonly { id: string }[]) => threads.map(({ id }) => id);

const SCENARIOS: Record<string, (context: Context) => Promise<void>> = {
  async 'an unknown thread loads as nothing, and removing it is no error'({ storage }) {
    checkEqual((await storage.load(createId())) ?? undefined, undefined, 'an unknown thread');
    await storage.remove(createId());
  },

  async 'a thread comes back whole, with fields that a later release adds'({ create, checkStored }) {
    const added = { addedLater: { list: [1, null, false] } } as Partial<StoredThread>;
    await checkStored(await create({ title: 'Grüße, 世界 🌍', ...contentOf([AWKWARD_TEXT]), ...added }));
  },

  async 'an ID may hold any character'({ create, checkStored }) {
    await checkStored(await create({ id: `${createId()}/a b?c#ü%2F` }));
  },

  async 'a thread that grows, changes and shrinks comes back as it was last saved'({ create, update, checkStored }) {
    let thread = await create(contentOf(Array.from({ length: 127 }, (_, index) => `Message ${index}`)));
    const changes: ((items: readonly unknown[]) => readonly unknown[])[] = [
      (items) => [...items, 'one', 'two', 'three'],
      (items) => items.with(-1, 'changed'),
      (items) => items.with(3, 'changed'),
      (items) => items.slice(0, 40),
      () => [],
    ];
    for (const change of changes) {
      const before = thread;
      const saved = { ...before.saved!, messages: change(before.saved!.messages) };
      thread = await update(before, { saved, texts: change(before.texts) as string[] });
      await checkStored(thread);
      await checkStored(thread, before);
    }
  },

  async 'a save that names another revision is refused, and changes nothing'({ storage, create, update, checkStored }) {
    const first = await create();
    const second = await update(first, { title: 'Second' });
    const stale = nextRecord(first.id, first, { title: 'Stale' });
    checkEqual(await storage.save(stale, first.revision, first), false, 'the result of a save over an old revision');
    checkEqual(await storage.save(stale, undefined), false, 'the result of creating a thread that exists');
    await checkStored(second);
  },

  async 'of saves that arrive together, exactly one is stored'({ storage, draft, checkStored }) {
    const { id } = draft();
    let stored: StoredThread | undefined;
    for (const subject of ['a new thread', 'one revision']) {
      const rivals = Array.from({ length: 8 }, (_, index) => nextRecord(id, stored, { title: `Rival ${index}` }));
      const results = await Promise.all(rivals.map((rival) => storage.save(rival, stored?.revision, stored)));
      checkEqual(results.filter(Boolean).length, 1, `the number of accepted saves for ${subject}`);
      stored = rivals[results.indexOf(true)]!;
      await checkStored(stored);
    }
  },

  async 'a removed thread is gone, and a stale save does not bring it back'({ storage, create, list, checkStored }) {
    const [removed, kept] = [await create(), await create()];
    await storage.remove(removed.id);
    const stale = nextRecord(removed.id, removed, { title: 'Stale' });
    checkEqual(
      await storage.save(stale, removed.revision, removed),
      false,
      'the result of a save over a removed thread',
    );
    checkEqual((await storage.load(removed.id, removed)) ?? undefined, undefined, 'a removed thread');
    checkEqual(idsOf(await list()), [kept.id], 'the list');
    await checkStored(kept);
  },

  async 'the list has the pinned threads first, then the newest, in pages'({ create, update, list }) {
    const threads: StoredThread[] = [];
    for (const age of [3, 0, 4, 1, 2])
      threads[age] = await create({ title: `Age ${age}`, updatedAt: 1_700_000_000_000 - age });
    await update(threads[3]!, { pinned: true, title: 'Pinned', activity: 'unread' });
    const listed = await list({ limit: 2 });
    checkEqual(idsOf(listed), idsOf([3, 0, 1, 2, 4].map((age) => threads[age]!)), 'the order');
    const { title, pinned, updatedAt, activity } = listed[0]!;
    checkEqual([title, pinned, updatedAt, activity], ['Pinned', true, 1_699_999_999_997, 'unread'], 'the first entry');
  },

  async 'threads of one age are each listed once'({ create, list }) {
    const threads = await Promise.all(Array.from({ length: 5 }, () => create({ updatedAt: 1_700_000_000_000 })));
    checkEqual(idsOf(await list({ limit: 2 })).sort(), idsOf(threads).sort(), 'the listed threads');
  },

  async 'a search finds all of its words in titles and text, in any case'({ create, list }) {
    const titled = await create({ title: 'Plum jam', updatedAt: 2 });
    const written = await create({ title: 'Jam', ...contentOf(['Hello', 'Stone each PLUM first.']), updatedAt: 1 });
    await create({ title: 'Jam', ...contentOf(['Pears only']) });
    checkEqual(idsOf(await list({ query: 'jam plum', limit: 1 })), [titled.id, written.id], 'the matches');
    checkEqual(await list({ query: 'j%m' }), [], 'the matches of a query with a percent sign');
  },
};

export const storageScenarioNames: readonly string[] = Object.freeze(Object.keys(SCENARIOS));

function createContext(storage: ThreadStorage, ids: Set<string>): Context {
  function draft(changes: Partial<StoredThread> = {}): StoredThread {
    const thread = nextRecord(createId(), undefined, { title: 'A thread', updatedAt: Date.now(), ...changes });
    ids.add(thread.id);
    return thread;
  }

  async function save(thread: StoredThread, previous?: StoredThread): Promise<StoredThread> {
    checkEqual(await storage.save(thread, previous?.revision, previous), true, 'the result of a save');
    return thread;
  }

  return {
    storage,
    draft,
    create: (changes) => save(draft(changes)),
    update: (thread, changes) => save(nextRecord(thread.id, thread, changes), thread),
    async list({ limit = 50, query } = {}) {
      const threads: ThreadEntry[] = [];
      const cursors = new Set<string>();
      let cursor: string | undefined;
      do {
        const page = await storage.list({ limit, cursor, query });
        check(page.threads.length <= limit, `a page to have at most ${limit} threads`);
        threads.push(...page.threads.filter(({ id }) => ids.has(id)));
        cursor = page.cursor ?? undefined;
        check(!cursor || cursors.size < cursors.add(cursor).size, 'each page to have a cursor of its own');
      } while (cursor);
      return threads;
    },
    async checkStored(thread, known) {
      checkEqual(await storage.load(thread.id, known), JSON.parse(JSON.stringify(thread)), 'the loaded thread');
    },
  };
}

/** Runs one of `storageScenarioNames`. Threads that the storage already has are left alone. */
export async function runStorageScenario(name: string, storage: ThreadStorage): Promise<ScenarioResult> {
  if (!Object.hasOwn(SCENARIOS, name))
    throw new RangeError(`There is no scenario named "${name}". Use one of storageScenarioNames.`);
  const ids = new Set<string>();
  try {
    await SCENARIOS[name]!(createContext(storage, ids));
    return { name, outcome: 'passed' };
  } catch (error) {
    return { name, outcome: 'failed', reason: messageOf(error), error };
  } finally {
    await Promise.allSettled([...ids].map(async (id) => storage.remove(id)));
  }
}

export async function runStorageConformance(storage: ThreadStorage): Promise<ScenarioResult[]> {
  const results: ScenarioResult[] = [];
  for (const name of storageScenarioNames) results.push(await runStorageScenario(name, storage));
  return results;
}
