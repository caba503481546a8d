import { onDestroy, untrack } from 'svelte';
// @ts-expect-error -- it ships no types
import * as client from 'svelte/internal/client';
import type { Reactivity } from '../bindings/reactivity.js';

/**
 * The calls that Svelte's compiler writes for derived values, effects and `$state`. Without the compiler there is no other
 * way to a value that is current straight after a write, which the guards of a command rely on.
 */
interface Runes {
  /** Unlike `derived`, it counts as a dependency of the derived value that creates it. */
  derived_safe_equal(derive: () => unknown): object;
  get(signal: object): unknown;
  effect_root(create: () => void): () => void;
  render_effect(run: () => void): unknown;
  /** Returns a proxy of state as it is. */
  proxy(value: object): object;
}

export const reactivity: Reactivity = {
  computed<Value>(derive: () => Value) {
    const cell = (client as Runes).derived_safe_equal(derive);
    return () => (client as Runes).get(cell) as Value;
  },
  isReactive: (value) => (client as Runes).proxy(value) === value,
  watch(read, changed, ended) {
    const stop = (client as Runes).effect_root(() => {
      (client as Runes).render_effect(() => {
        read();
        untrack(changed);
      });
    });
    try {
      onDestroy(() => {
        stop();
        ended();
      });
    } catch {
      // Outside a component, as in a `.svelte.ts` module, the store lasts as long as its state.
    }
  },
};
