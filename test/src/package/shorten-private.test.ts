import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { shortenPrivate } from '../../../scripts/build/shorten-private.mjs';

const SOURCE = `
class Counter {
  private steps = 2;
  private shared = 10;
  private get doubled() { return this.steps * 2; }
  constructor(private readonly start: number) {}
  private add({ start }: Counter) { const { steps, doubled: twice } = this; return start + steps + twice; }
  total(other: Counter) { return { steps: this.add(other) + other.shared + this.shared + this.start }; }
}`;

test('private members get short names, and the class does the same', () => {
  const run = (source) => {
    const Counter = new Function(`${transformSync(source, { loader: 'ts' }).code}; return Counter`)();
    return { result: new Counter(1).total(new Counter(100)), keys: Object.keys(new Counter(1)) };
  };
  const shortened = run(shortenPrivate.transform.handler(SOURCE, 'counter.ts'));
  expect([run(SOURCE).result, shortened.result]).toEqual([{ steps: 127 }, { steps: 127 }]);
  expect(shortened.keys.toSorted()).toEqual(['$0', 'shared', 'start']);
});
