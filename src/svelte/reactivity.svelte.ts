// This module uses runes. It is published uncompiled, and the application's Svelte compiler compiles it.
import { onDestroy, untrack } from 'svelte';
import type { Reactivity } from '../bindings/reactivity.js';

function computed<Value>(derive: () => Value): () => Value {
  // A server runs no effect root, so there the value is derived anew for each read.
  let read = derive;
  // A derived value does not depend on one that it has created itself, unless that one has a root of its own.
  $effect.root(() => {
    const value = $derived.by(derive);
    read = () => value;
  });
  return read;
}

/** `$state` wraps plain data in a proxy, and leaves its own proxies as they are. */
function isReactive(value: object): boolean {
  const state = $state(value);
  return Object.is(state, value);
}

function watch(read: () => unknown, changed: () => void, ended: () => void): void {
  const stop = $effect.root(() => {
    $effect.pre(() => {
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
    // `onDestroy` throws outside a component, as in a `.svelte.ts` module. A store made there lasts as long as its state.
  }
}

export const reactivity: Reactivity = { computed, isReactive, watch };
