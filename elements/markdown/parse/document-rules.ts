import type { Block } from './blocks.js';
import type { Rules } from './rules.js';

export interface ParsedSource {
  readonly root: Block;
  readonly source: string;
}

/** The rules of the dialect, with those for a text that is still arriving. */
export interface DocumentRules extends Rules {
  readonly parseOpen: (arrived: string, parse: (source: string) => ParsedSource) => ParsedSource;
  readonly extend: (root: Block, added: string) => Block | undefined;
}
