import type { Block, MarkdownAnchor } from './blocks.js';
import type { Rules } from './rules.js';

export interface ParsedSource {
  readonly root: Block;
  readonly source: string;
}

/** All of the parser that loads on first need. Without it, a stream is read as a finished text, and nothing is weighed. */
export interface DocumentRules extends Rules {
  readonly parseOpen?: (arrived: string, parse: (source: string) => ParsedSource) => ParsedSource;
  readonly extend?: (root: Block, added: string) => Block | undefined;
  readonly placeAnchors?: (root: Block, source: string, anchors: readonly MarkdownAnchor[]) => Block[];
  readonly weightOf?: (children: readonly Block[], parent: Block) => number;
}
