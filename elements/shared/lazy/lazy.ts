import { isServer } from 'lit';
import { createEmitter } from '../../../runtime/emitter.js';

/** The pauses before each automatic attempt after a failure. */
const RETRY_DELAYS_MS = [1000, 2000, 5000, 15_000, 60_000, 300_000];

/** A module that is fetched on first need. After a failure it tries again by itself, and when the browser is back online. */
export interface Lazy<Module> {
  readonly value?: Module;
  /** The last attempt failed, with `error`. */
  readonly failed: boolean;
  readonly error?: unknown;
  /** How many attempts have failed so far. */
  readonly failures: number;
  /** Starts an attempt, unless one is under way or the module is here. It never rejects. */
  load(): Promise<void>;
  /** Hands over a module that was imported statically, as a server must. */
  provide(module: Module): void;
  /** Calls `listener` after each attempt. Returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void;
}

/**
 * A browser may remember that an `import()` failed, and never ask the server for that address again. Its error names
 * the address, which only the bundler knew, so the module can be asked for under a new query.
 */
async function importAfresh<Module>(error: unknown, attempt: number, exportName: keyof Module): Promise<Module> {
  const address = error instanceof TypeError && /dynamically imported module: (http\S+)$/.exec(error.message)?.[1];
  if (!address) throw error;
  const url = new URL(address);
  url.searchParams.set('attempt', String(attempt));
  const module = (await import(/* @vite-ignore */ /* webpackIgnore: true */ url.href)) as Module & object;
  if (exportName in module) return module;
  throw error;
}

/** `exportName` is any export of the module. It shows that an address taken from an error was the right one. */
export function lazy<Module>(importModule: () => Promise<Module>, exportName: NoInfer<keyof Module>): Lazy<Module> {
  const attempts = createEmitter();
  let loading: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function attempt(): Promise<void> {
    clearTimeout(timer);
    try {
      state.provide(
        await importModule().catch((error) => {
          if (!state.failures) throw error;
          return importAfresh<Module>(error, state.failures, exportName);
        }),
      );
    } catch (error) {
      scheduleRetry(RETRY_DELAYS_MS[state.failures]);
      Object.assign(state, { failed: true, error, failures: state.failures + 1 });
    }
    loading = undefined;
    attempts.emit();
  }

  function scheduleRetry(delay: number | undefined): void {
    if (isServer) return;
    if (delay) timer = setTimeout(retry, delay);
    addEventListener('online', retry, { once: true });
  }

  const retry = () => void state.load();
  const state: Lazy<Module> = {
    failed: false,
    failures: 0,
    load: () => (state.value ? Promise.resolve() : (loading ??= attempt())),
    provide: (value) => void Object.assign(state, { value, failed: false, error: undefined }),
    subscribe: attempts.subscribe,
  };
  return state;
}
