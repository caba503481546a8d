import type { Lazy } from '../extras/lazy.js';

/** How many characters of code or TeX one update may colour or typeset. The rest follows frame by frame. */
const EFFORT_PER_UPDATE = 3000;
const FRAME_MS = 16;

interface Entry {
  readonly value: unknown;
  readonly variant: string;
  /** The version of the context, if drawing it read any. */
  readonly version?: number;
}

/**
 * Remembers what was drawn. A drawing is kept until the context changes if it read the context, is not kept
 * if part of it had to wait, and is otherwise kept for good.
 */
export class Memo {
  /** What this update had to wait for. Draw again when one of them settles. */
  readonly waits = new Set<Promise<unknown>>();
  private version = 0;
  private reads = 0;
  private postponed = 0;
  private effort = 0;
  private nextFrame?: Promise<unknown>;
  private readonly byObject = [0, 1, 2, 3].map(() => new WeakMap<object, Entry>());
  private byText = new Map<string, Entry>();
  private byEarlierText = new Map<string, Entry>();

  startUpdate(): void {
    this.waits.clear();
    this.effort = EFFORT_PER_UPDATE;
    this.nextFrame = undefined;
  }

  /** Call for each new parse. Forgets the texts that nothing has asked for since the one before. */
  ageTexts(): void {
    this.byEarlierText = this.byText;
    this.byText = new Map();
  }

  /** Marks what is being drawn as depending on more than its own text. */
  readContext(): void {
    this.reads++;
  }

  contextChanged(): void {
    this.version++;
  }

  waitFor(promise: Promise<unknown>): undefined {
    this.postponed++;
    this.waits.add(promise);
  }

  /** The loaded code, if it is there and this update can still afford `cost`. */
  use<Value>(extra: Lazy<Value>, cost = 0): Value | undefined {
    if (!extra.value) return extra.failed ? undefined : this.waitFor(extra.load());
    if (cost && this.effort <= 0) {
      return this.waitFor((this.nextFrame ??= new Promise((resolve) => setTimeout(resolve, FRAME_MS))));
    }
    this.effort -= cost;
    return extra.value;
  }

  /** For a settled block, which keeps its identity. Slot 0 is its own drawing, and the others are for such things as a group that it ends. */
  ofBlock<Value>(block: object, slot: number, variant: string, draw: () => Value): Value {
    const entries = this.byObject[slot]!;
    return this.recall(entries.get(block), variant, draw, (entry) => entries.set(block, entry));
  }

  /** For text in the window, which each parse turns into new blocks. */
  ofText<Value>(text: string, variant: string, draw: () => Value): Value {
    const known = this.byText.get(text) ?? this.byEarlierText.get(text);
    return this.recall(known, variant, draw, (entry) => this.byText.set(text, entry));
  }

  private recall<Value>(known: Entry | undefined, variant: string, draw: () => Value, keep: (entry: Entry) => void) {
    if (known?.variant === variant && (known.version ?? this.version) === this.version) {
      if (known.version !== undefined) this.reads++;
      keep(known);
      return known.value as Value;
    }
    const { reads, postponed } = this;
    const value = draw();
    if (postponed === this.postponed)
      keep({ value, variant, version: reads === this.reads ? undefined : this.version });
    return value;
  }
}
