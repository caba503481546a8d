import type { ScriptedStoreOptions } from '../../src/testing/scripted-store.js';

/** A method's name and its arguments. */
export type Call = readonly [method: string, ...given: unknown[]];

/** One state of an element. The gallery draws it and prints its markup, and the tests check it. */
export interface State {
  readonly name: string;
  /** A selector, looked for through shadow roots, that matches once the state has been reached. */
  readonly shows: string;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly properties?: Readonly<Record<string, unknown>>;
  readonly text?: string;
  /** The texts of its `<option>` children. */
  readonly options?: readonly string[];
  /** Gives the element a scripted store, on which `script` is played. */
  readonly store?: ScriptedStoreOptions;
  readonly script?: readonly Call[];
  /** Methods to call on the element. */
  readonly calls?: readonly Call[];
  /** What the reader types into a composer, before any clicks. */
  readonly typed?: string;
  /** A selector of the element whose first text the reader selects. */
  readonly selects?: string;
  /** Selectors of what the reader clicks, in order. */
  readonly clicks?: readonly string[];
  /** Stand-ins for what the browser would give, such as its recognizer. They are set on the window. */
  readonly globals?: Readonly<Record<string, unknown>>;
  /** The clicks move focus or cover the page, so the gallery waits to be asked. */
  readonly interrupts?: boolean;
  /** The box for an element that fills what it is given. */
  readonly box?: 'short' | 'tall' | 'sidebar' | 'page';
}

export interface Exhibit {
  /** It also names the exhibit's page, so each tag has one exhibit. */
  readonly tag: `ghost-${string}`;
  readonly title: string;
  readonly summary: string;
  readonly states: readonly State[];
}
