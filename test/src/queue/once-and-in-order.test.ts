import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { ThreadQueue } from '../../../elements/chat/queue/thread-queue.js';
import { createLocalRuntime } from '../../../src/adapters/local/index.js';

afterEach(() => void vi.useRealTimers());

/** One thread on the real engine, with a queue that the reader has in sight. */
function createThread(threadId, taken) {
  const data: any = { threadId, queued: [], takeQueued: async (id) => !taken.has(id) && !!taken.add(id) };
  const thread = { data, received: [], run: undefined, lastEnding: 'complete', refusesNext: false, faults: [] };
  const store = createLocalRuntime({
    threadId,
    async *run({ prompt, signal }) {
      thread.received.push(prompt);
      thread.lastEnding = 'stopped';
      yield 'Words';
      const ending = await new Promise<string>((resolve) => {
        thread.run = resolve;
        signal.addEventListener('abort', () => resolve('stopped'));
      });
      thread.run = undefined;
      thread.lastEnding = ending;
      if (ending === 'failed') throw new Error('The model is down.');
    },
  });
  const succeeds = (command) =>
    command.then(
      () => true,
      () => false,
    );
  const queue = new ThreadQueue(data, {
    async send({ controller }, submission, delivery) {
      const isRefused = thread.refusesNext;
      thread.refusesNext = false;
      if (delivery === 'automatic') {
        const overtakes = data.queued.some((other) => numberOf(other.submission) < numberOf(submission));
        if (overtakes) thread.faults.push(`${submission.text} overtook an earlier message`);
        if (thread.lastEnding !== 'complete') thread.faults.push(`${submission.text} followed a bad ending`);
      }
      return !isRefused && succeeds(controller.send(submission));
    },
    stop: ({ controller }) => succeeds(controller.stop()),
    setback: () => undefined,
    changed: () => queueMicrotask(() => queue.watch(store)),
  });
  return Object.assign(thread, { store, queue });
}

const numberOf = ({ text }) => Number(text.split(' ')[1]);

const step = fc.record({
  thread: fc.nat(1),
  pick: fc.nat(5),
  waits: fc.boolean(),
  action: fc.constantFrom(
    ...['write', 'write', 'write', 'complete', 'complete', 'failed', 'stop', 'refuse'],
    ...['edit', 'save', 'remove', 'sendNow', 'otherTab'],
  ),
});

test('every queued message goes out once, in order and to its own thread, unless it was removed', async () => {
  vi.useFakeTimers();
  const settle = () => vi.advanceTimersByTimeAsync(50);
  let automaticSends = 0;

  async function play(steps) {
    const taken = new Set();
    const threads = ['a', 'b'].map((threadId) => createThread(threadId, taken));
    const expected = [new Set(), new Set()];
    for (const { store } of threads) void store.getSnapshot().controller.send({ text: 'first' });
    await settle();

    for (const [number, { thread: index, pick, waits, action }] of steps.entries()) {
      const thread = threads[index];
      const { data, queue, store } = thread;
      const picked = data.queued[pick % data.queued.length];
      if (action === 'write') {
        const text = `${data.threadId} ${number}`;
        data.queued = [...data.queued, { id: text, submission: { text, attachments: [] } }];
        expected[index].add(text);
        queue.watch(store);
      } else if (action === 'complete' || action === 'failed') thread.run?.(action);
      else if (action === 'stop' && thread.run) await store.getSnapshot().controller.stop().catch(String);
      else if (action === 'refuse') thread.refusesNext = true;
      else if (picked && action === 'edit') queue.setEdit(picked.id, picked.submission);
      else if (picked && action === 'save') queue.save(picked.id, picked.submission);
      else if (picked && action === 'sendNow') void queue.sendNow(picked.id);
      else if (picked && (action === 'remove' || action === 'otherTab')) {
        if (action === 'remove') queue.remove(picked.id);
        else taken.add(picked.id);
        expected[index].delete(picked.submission.text);
      }
      const edited = data.queued.filter(({ edit }) => edit);
      const before = thread.received.length;
      if (waits) await settle();
      if (action === 'complete') automaticSends += thread.received.length - before;
      for (const message of edited) expect(data.queued).toContain(message);
    }

    for (const [index, thread] of threads.entries()) {
      const { data, queue, received, faults, store } = thread;
      await settle();
      for (let tries = 0; data.queued.length && tries < 100; tries++) {
        const [{ id, submission }] = data.queued;
        queue.save(id, submission);
        void queue.sendNow(id);
        await settle();
      }
      expect(faults).toEqual([]);
      expect(received.slice(1).sort()).toEqual([...expected[index]].sort());
      store.dispose();
    }
  }

  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 50 }), play), { seed: 17, numRuns: 150 });
  expect(automaticSends).toBeGreaterThan(20);
});
