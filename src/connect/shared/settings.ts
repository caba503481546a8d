type Callback = (...args: unknown[]) => unknown;

/**
 * Makes a function that gives the current settings, with each callback replaced by one that keeps its reference and calls
 * the latest. A framework makes new inline callbacks for each render, and a new mapping would project every message again.
 */
export function withStableCallbacks<Settings extends object>(read: () => Settings): () => Settings {
  const latest = new Map<string, Callback>();
  const stable = new Map<string, Callback>();

  function stabilize([name, value]: [string, unknown]): [string, unknown] {
    if (typeof value !== 'function') return [name, value];
    latest.set(name, value as Callback);
    if (!stable.has(name)) stable.set(name, (...args) => latest.get(name)!(...args));
    return [name, stable.get(name)];
  }

  return () => Object.fromEntries(Object.entries(read()).map(stabilize)) as Settings;
}

/** Leaves out what is not set, so that an absent attribute does not hide an option. */
export function defined<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value != null)) as Partial<Values>;
}
