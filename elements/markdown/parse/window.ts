import { placeAnchors } from './anchors.js';
import { holdsText, makeBlock, parseBlocks, walk, type Block, type MarkdownAnchor } from './blocks.js';
import { checkWeight, WorkMeter } from './limits.js';
import { AT_LINE } from './pieces.js';
import type { Rules } from './rules.js';
import { weightOf } from './weight.js';

/** What has been taken out of one block that is still in the window. */
interface Settled {
  /** They stood after the children that the block keeps for context. */
  readonly blocks: Block[];
  /** The same for its children, by their index in the window. */
  readonly inner: Settled[];
  loose?: boolean;
}

/** A run of finished children to take out of a block. */
interface Cut {
  readonly block: Block;
  readonly blocks: Block[];
  readonly from: number;
  readonly to: number;
}

/** A block's first child stays in the window: its line holds the markers, header or fence that open the block. */
const keptOf = (block: Block) => (block.kind === 'root' ? 0 : 1);

/** One cut for each block down the last children, which are the only ones that can grow. */
function planCuts(root: Block): Cut[] {
  const cuts: Cut[] = [];
  for (let block: Block | undefined = root; block && block.kind !== 'row'; block = block.children.at(-1)) {
    const { children } = block;
    // The block after a definition may yet turn out to be its title.
    let growing = children.at(-2)?.kind === 'def' ? -2 : -1;
    // A cut takes whole lines.
    while (children.at(growing)?.sharesLine) growing--;
    const blocks = children.slice(keptOf(block), growing);
    const from = blocks[0]?.start ?? 0;
    cuts.push({ block, blocks, from, to: blocks.length ? children.at(growing)!.start : from });
  }
  return cuts;
}

function applyCuts(source: string, cuts: Cut[]): string {
  return cuts.reduceRight((text, { from, to }) => text.slice(0, from) + text.slice(to), source);
}

/** A cut must leave as many closers to come as there were, in a fence or a disclosure. */
const unclosedIn = ({ token }: Block) => (token as { unclosedInside?: number } | undefined)?.unclosedInside;

/** Whether `parsed` is what `block` would be without the blocks in `gone`. */
function matches(parsed: Block, block: Block, gone: Set<Block>): boolean {
  const children = block.children.filter((child) => !gone.has(child));
  return (
    parsed.kind === block.kind &&
    parsed.text === block.text &&
    unclosedIn(parsed) === unclosedIn(block) &&
    parsed.children.length === children.length &&
    children.every((child, index) => matches(parsed.children[index]!, child, gone))
  );
}

/** Puts the settled blocks back among those of the window. */
function restore(block: Block, settled: Settled | undefined): void {
  if (!settled) return;
  const { children } = block;
  settled.inner.forEach((inner, index) => children[index] && restore(children[index], inner));
  block.loose ||= settled.loose;
  if (!settled.blocks.length) return;
  // A line of several kilobytes may turn out to be a table's header. What was cut from it then becomes a row.
  const isOrphan = settled.blocks[0]!.kind === 'piece' && !holdsText(block);
  const blocks = isOrphan ? [makeBlock('row', 0, [makeBlock('cell', 0, settled.blocks)])] : settled.blocks;
  block.children = children.slice(0, keptOf(block)).concat(blocks, children.slice(keptOf(block)));
}

/**
 * The part of a text that later text can still change, which is all that is parsed for a token. Finished blocks,
 * items, rows and lines are cut out of its source at any depth, and kept as they were parsed.
 */
export class ParseWindow {
  source = '';
  /** With offsets into `source`. */
  anchors: MarkdownAnchor[] = [];
  /** Link definitions and footnotes that have left the window, by label. */
  readonly definitions = new Map<string, Block>();
  /** The parser's work at all checkpoints so far. */
  work = 0;
  /** The weight of the blocks that have left the window. */
  private weight = 0;
  private readonly settled: Settled = { blocks: [], inner: [] };

  constructor(private readonly rules: Rules) {}

  /** Turns the parse of the window into the whole document. Throws `TooComplex` if that is too heavy to draw. */
  complete(root: Block): void {
    checkWeight(this.weight + weightOf(root.children, root));
    restore(root, this.settled);
  }

  /** Takes the grown source and its anchors, and cuts out what is finished. It changes nothing if it throws. */
  settle(grown: string, anchors: MarkdownAnchor[]): void {
    // The last line could still be any kind of block, unless it is long.
    const lineStart = grown.lastIndexOf('\n') + 1;
    const source = grown.length - lineStart > AT_LINE ? grown : grown.slice(0, lineStart);
    const meter = new WorkMeter(this.work);
    const root = parseBlocks(source, this.rules, meter);
    const cuts = planCuts(root);
    const gone = new Set(cuts.flatMap((cut) => cut.blocks));
    // Inside a block, a cut makes neighbours of lines that might read differently together.
    const isSafe = () => matches(parseBlocks(applyCuts(source, cuts), this.rules, meter), root, gone);
    if (gone.size > cuts[0]!.blocks.length && !isSafe()) cuts.length = 1;

    const weight = cuts.reduce((sum, { block, blocks }) => sum + weightOf(blocks, block), this.weight);
    checkWeight(weight);
    this.weight = weight;
    this.work = meter.work;

    const leaving = new Set<Block>();
    for (const block of cuts.flatMap((cut) => cut.blocks)) {
      walk(block, (inner) => {
        leaving.add(inner);
        addDefinition(this.definitions, inner);
      });
    }
    const reached = anchors.filter(({ offset }) => offset <= source.length);
    const owners = placeAnchors(root, source, reached);
    const shift = (offset: number) =>
      cuts.reduce((moved, { from, to }) => moved - Math.max(0, Math.min(offset, to) - from), offset);
    this.anchors = anchors
      .filter((_, index) => !leaving.has(owners[index]!))
      .map(({ offset, slot }) => ({ offset: shift(offset), slot }));
    this.source = applyCuts(grown, cuts);
    this.keep(cuts);
  }

  private keep(cuts: Cut[]): void {
    let settled = this.settled;
    for (const { block, blocks } of cuts) {
      const kept = keptOf(block);
      const inner = settled.inner.splice(kept, blocks.length);
      blocks.forEach((child, index) => {
        restore(child, inner[index]);
        settled.blocks.push(child);
      });
      settled.loose ||= block.loose;
      const last = block.children.length - blocks.length - 1;
      if (last >= 0) settled = settled.inner[last] ??= { blocks: [], inner: [] };
    }
  }
}

/** Notes a block that defines a link or a footnote. The first of a label wins. */
export function addDefinition(definitions: Map<string, Block>, block: Block): void {
  if (block.kind !== 'def' && block.kind !== 'footnote') return;
  const { tag } = block.token as { tag: string };
  if (!definitions.has(tag)) definitions.set(tag, block);
  // A second note under one label is still text to show.
  else if (block.kind === 'footnote') definitions.set(`${tag} ${definitions.size}`, block);
}
