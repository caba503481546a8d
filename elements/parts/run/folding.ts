import type { Block } from '../message-parts/blocks.js';
import { canFold, isCall, isSpeech, isWaiting } from './roles.js';

/** From this many calls, of which `MIN_FOLDED` have succeeded, a reply is a run with a line of its own. */
const MIN_CALLS = 3;
const MIN_FOLDED = 2;
/** A run that is going on shows at most this many of its latest blocks. */
const RECENT = 5;
/** An open run with more blocks than `OPEN_LIMIT` shows its first `HEAD` and its last `TAIL`. */
const OPEN_LIMIT = 100;
export const HEAD = 20;
const TAIL = 30;
/** Blocks that would fold stay for a reader who is among them, up to this many. */
const MAX_HELD = 200;

/** What there is from the first block up to one block. An index is -1 for none. */
interface Tally {
  readonly calls: number;
  readonly foldingCalls: number;
  readonly firstFolding: number;
  readonly lastCall: number;
  readonly lastSpeech: number;
  /** The first speech after the last call. */
  readonly answer: number;
}

const NOTHING: Tally = { calls: 0, foldingCalls: 0, firstFolding: -1, lastCall: -1, lastSpeech: -1, answer: -1 };

export interface FoldOptions {
  /** The reader's own toggle. */
  readonly open?: boolean;
  readonly isLive: boolean;
  /** How many blocks of a long open run show from its start. */
  readonly head: number;
  /** Whether the reader has opened or focused the block with this key. */
  readonly isInUse: (key: string) => boolean;
  readonly isBeingRead: () => boolean;
}

export interface Folded {
  /** The indexes of the blocks to draw, in order. */
  readonly shown: readonly number[];
  /** The run's line stands before the block with this index. */
  readonly lineAt: number;
  /** In an open run, the blocks before this index are its head. */
  readonly headEnd: number;
  /** Blocks are left out after the head. */
  readonly hasGap: boolean;
}

function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, offset) => from + offset);
}

/** Decides which blocks of a run are drawn. Its work follows what changed and what is drawn, not the length of the run. */
export class RunFolding {
  private blocks: readonly Block[] = [];
  private readonly tallies: Tally[] = [];
  /** The indexes of the blocks that never fold. */
  private readonly pinned: number[] = [];
  /** The keys of blocks that stay because the reader was using them, with their indexes. */
  private readonly inUse = new Map<string, number>();
  /** The last drawing: all blocks from `tailStart` on, under this toggle. */
  private drawn?: { tailStart: number; open?: boolean };

  private get total(): Tally {
    return this.tallies.at(-1) ?? NOTHING;
  }

  get calls(): number {
    return this.total.calls;
  }

  get isRun(): boolean {
    return this.total.calls >= MIN_CALLS && this.total.foldingCalls >= MIN_FOLDED;
  }

  /** Whether any step waits for the reader. Such a step never folds, and need not be the last. */
  get isWaiting(): boolean {
    return this.pinned.some((index) => isWaiting(this.blocks[index]!));
  }

  /** Takes in the blocks, of which the first `unchanged` are those of the last call. */
  update(blocks: readonly Block[], unchanged: number): void {
    const { tallies, pinned } = this;
    this.blocks = blocks;
    tallies.length = unchanged;
    pinned.length = pinned.findLastIndex((index) => index < unchanged) + 1;
    for (let index = unchanged; index < blocks.length; index++) {
      const block = blocks[index]!;
      const { calls, foldingCalls, firstFolding, lastCall, lastSpeech, answer } = this.total;
      const [call, folds, speech] = [isCall(block), canFold(block), isSpeech(block)];
      if (!folds) pinned.push(index);
      tallies.push({
        calls: calls + Number(call),
        foldingCalls: foldingCalls + Number(call && folds),
        firstFolding: firstFolding < 0 && (folds || call) ? index : firstFolding,
        lastCall: call ? index : lastCall,
        lastSpeech: speech ? index : lastSpeech,
        answer: call ? -1 : answer < 0 && speech ? index : answer,
      });
    }
    if (!this.isRun) this.drawn = { tailStart: 0 };
  }

  fold(options: FoldOptions): Folded {
    const { blocks, pinned, inUse } = this;
    const { firstFolding, lastSpeech } = this.total;
    const tailStart = this.moveTail(options);
    const headEnd = options.open ? Math.min(options.head, tailStart) : 0;
    for (const [key, index] of inUse) if (blocks[index]?.key !== key) inUse.delete(key);
    // A run that ends with calls has its answer before them.
    const kept = new Set([...pinned, ...inUse.values(), lastSpeech]);
    const between = [...kept].filter((index) => index >= headEnd && index < tailStart).sort((a, b) => a - b);
    const hasGap = !!options.open && between.length < tailStart - headEnd;
    return {
      shown: [...range(0, headEnd), ...between, ...range(tailStart, blocks.length)],
      lineAt: firstFolding,
      headEnd,
      hasGap,
    };
  }

  /** Where the blocks begin that are all drawn, if nobody is reading those before. */
  private wantedTailStart({ open, isLive }: FoldOptions): number {
    const { answer, lastSpeech } = this.total;
    const end = answer < 0 ? this.blocks.length : answer;
    if (open) return end > OPEN_LIMIT ? end - TAIL : 0;
    // Steps fold at the answer's first word, so that the end of the run moves nothing.
    return isLive && open === undefined ? Math.min(end, Math.max(0, lastSpeech, end - RECENT)) : end;
  }

  /** The reader's toggle applies at once. Otherwise nothing folds that they are reading or using. */
  private moveTail(options: FoldOptions): number {
    const { drawn, inUse } = this;
    const { open } = options;
    let tailStart = this.wantedTailStart(options);
    const wasToggled = !!drawn && drawn.open !== open;
    if (wasToggled) inUse.clear();
    else if (open !== false) {
      const before = drawn?.tailStart ?? 0;
      if (drawn && tailStart > before && options.isBeingRead()) tailStart = Math.max(before, tailStart - MAX_HELD);
      for (let index = before; index < tailStart; index++) {
        const { key } = this.blocks[index]!;
        if (options.isInUse(key)) inUse.set(key, index);
      }
    }
    this.drawn = { tailStart, open };
    return tailStart;
  }
}
