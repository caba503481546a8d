/** Code that is fetched on first need. */
export interface Lazy<Value> {
  value?: Value;
  /** Set once a load has failed. Whatever needed it stays as source. */
  failed?: boolean;
  /** Never rejects. */
  load(): Promise<void>;
}

export function lazy<Value>(fetch: () => Promise<Value>): Lazy<Value> {
  let loading: Promise<void> | undefined;
  const state: Lazy<Value> = {
    load: () =>
      (loading ??= fetch().then(
        (value) => void (state.value = value),
        () => void (state.failed = true),
      )),
  };
  return state;
}

/** Gives the address of an image of the diagram, or rejects. */
export type DiagramRenderer = (source: string) => Promise<string>;

export const extras = {
  entities: lazy(() => import('./entities.js')),
  highlight: lazy(() => import('./highlight.js')),
  math: lazy(() => import('./math.js')),
  /** Set by the `diagrams` entry, so that no other entry names Mermaid to a bundler. */
  diagrams: undefined as DiagramRenderer | undefined,
};
