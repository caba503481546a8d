import { lazy, type Lazy } from '../../shared/lazy/lazy.js';

export type { Lazy };

/** Gives the address of an image of the diagram, or rejects. */
export type DiagramRenderer = (source: string) => Promise<string>;

export const extras = {
  entities: lazy(() => import('./entities.js'), 'decodeHTMLStrict'),
  highlight: lazy(() => import('./highlight.js'), 'tokenizeCode'),
  highlightRarer: lazy(() => import('./highlight-rarer.js'), 'tokenizeCode'),
  math: lazy(() => import('./math.js'), 'typeset'),
  /** Set by the `diagrams` entry, so that no other entry names Mermaid to a bundler. */
  diagrams: undefined as DiagramRenderer | undefined,
};

/** The extras that are fetched. While one has failed, whatever needs it is drawn as source. */
export const lazyExtras: readonly Lazy<unknown>[] = [
  extras.entities,
  extras.highlight,
  extras.highlightRarer,
  extras.math,
];
