import { mergeDeltas } from '@ghost-ui/core/adapter-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';

/** Letters continue each other, and a digit stands alone. */
const rules = { merge: (earlier, later) => (/\d/.test(earlier + later) ? undefined : earlier + later) };

async function collect(source, given = rules) {
  const deltas = [];
  try {
    for await (const delta of mergeDeltas(source, given)) deltas.push(delta);
  } catch (error) {
    deltas.push(error);
  }
  return deltas;
}

async function* packets(...lists) {
  for (const list of lists) {
    yield* list;
    await new Promise((resolve) => setTimeout(resolve));
  }
}

test('deltas that arrive together are handed on as one', async () => {
  expect(await collect(packets([...'ab1cd']))).toEqual(['ab', '1', 'cd']);
});

test.for([1, 5, 20, 40])('a burst is merged after %i deltas that came one by one', async (count) => {
  const deltas = await collect(packets(...Array(count).fill(['1']), Array(1000).fill('a')));
  expect(deltas.join('')).toBe('1'.repeat(count) + 'a'.repeat(1000));
  // A busy machine pauses the reader after every 16 deltas, and each pause ends a merged delta.
  expect(deltas.length - count).toBeLessThan(100);
});

test('a failure comes after all that arrived before it', async () => {
  const failure = new Error('Cut');
  async function* source() {
    yield* 'ab';
    throw failure;
  }
  expect(await collect(source())).toEqual(['ab', failure]);
});

test('a wait collects what continues a delta, and holds back nothing else', async () => {
  const deltas = await collect(packets(['a'], [], ['b'], ['c'], ['1']), { ...rules, waitAfter: () => 1e6 });
  expect(deltas.at(-1)).toBe('1');
  expect([['a', 'bc'], ['abc']]).toContainEqual(deltas.slice(0, -1));
});

test('however they are cut into packets, nothing is lost or reordered', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.array(fc.constantFrom('a', 'b', '1')), { maxLength: 5 }), async (lists) => {
      expect((await collect(packets(...lists))).join('')).toBe(lists.flat().join(''));
    }),
    { seed: 7, numRuns: 40 },
  ));
