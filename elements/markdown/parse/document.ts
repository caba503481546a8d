import { placeAnchors } from './anchors.js';
import { parseBlocks, walk, type Block, type MarkdownAnchor } from './blocks.js';
import { MAX_LENGTH, MAX_WINDOW, TooComplex, WorkMeter } from './limits.js';
import type { DocumentRules } from './document-rules.js';
import { normalize } from './lines.js';
import { addDefinition, ParseWindow } from './window.js';

/** How many characters lie between checkpoints. */
const STEP = 512;

export interface Parsed {
  readonly root: Block;
  /** Link definitions, and footnotes with `^` before their label. The earlier map wins. */
  readonly definitions: readonly ReadonlyMap<string, Block>[];
  /** Only the last blocks are new. The others are those of the call before. */
  readonly extended?: boolean;
}

/**
 * Parses a text that grows, at a cost that follows the growth.
 *
 * The window settles at checkpoints that depend on the text alone, never on where a chunk ended. So any chunking
 * takes the same steps as one call with the whole text, and ends in the same blocks.
 */
export class MarkdownDocument {
  private window: ParseWindow;
  /** The length of the text up to the last checkpoint. */
  private consumed = 0;
  private text = '';
  /** The start of a text that was past a limit. A stream that goes on from it is not parsed again for each token. */
  private refused?: string;
  private anchors: readonly MarkdownAnchor[] = [];
  /** The last parse of a stream since the checkpoint, and the text that it shows. Most tokens only extend it. */
  private base?: { parsed: Parsed; shown: string; anchorCount: number };

  constructor(
    private readonly rules: DocumentRules,
    private readonly step = STEP,
  ) {
    this.window = new ParseWindow(rules);
  }

  /** Takes anchors in order of offset. Throws `TooComplex` past a limit. */
  parse(text: string, streaming: boolean, anchors: readonly MarkdownAnchor[]): Parsed {
    if (text.length > MAX_LENGTH || text.slice(0, this.refused?.length ?? 0) === this.refused) throw new TooComplex();
    if (!this.continues(text, anchors)) {
      this.window = new ParseWindow(this.rules);
      this.consumed = 0;
      this.base = undefined;
    }
    this.text = text;
    this.anchors = anchors;
    this.advance();
    const root = streaming && this.extendBase(text);
    return root ? { ...this.base!.parsed, root, extended: true } : this.parseWindow(streaming);
  }

  /** The blocks of a stream that has grown to `text`, if that takes no parsing. The document stays as it was. */
  extend(text: string): Block | undefined {
    return this.continues(text, this.anchors) ? this.extendBase(text) : undefined;
  }

  private extendBase(text: string): Block | undefined {
    const { base, consumed } = this;
    if (base?.anchorCount !== this.anchors.length || !text.startsWith(base.shown.slice(consumed), consumed))
      return undefined;
    return this.rules.extend(base.parsed.root, normalize(text.slice(base.shown.length)));
  }

  private parseWindow(streaming: boolean): Parsed {
    const { text } = this;
    const rest = this.read(text.length);
    const parse = (source: string) => ({
      root: parseBlocks(source, this.rules, new WorkMeter(this.window.work)),
      source,
    });
    const { root, source } = streaming ? this.rules.parseOpen(rest.source, parse) : parse(rest.source);
    placeAnchors(root, source, rest.anchors);
    const definitions = new Map<string, Block>();
    if (source.includes(']:')) walk(root, (block) => addDefinition(definitions, block));
    this.window.complete(root);
    const parsed = { root, definitions: [this.window.definitions, definitions] };
    const showsAll = streaming && !rest.anchors.length && !rest.source.slice(source.length).trim();
    this.base = showsAll ? { parsed, shown: text.trimEnd(), anchorCount: this.anchors.length } : undefined;
    return parsed;
  }

  /** Whether all that has been consumed is still there. */
  private continues(text: string, anchors: readonly MarkdownAnchor[]): boolean {
    const { consumed } = this;
    if (!consumed) return true;
    const within = (list: readonly MarkdownAnchor[]) => list.filter(({ offset }) => offset <= consumed);
    const [old, given] = [within(this.anchors), within(anchors)];
    return (
      // Engines compare whole strings far faster than they run `startsWith`. A checkpoint looks one character ahead.
      text.slice(0, consumed + 1) === this.text.slice(0, consumed + 1) &&
      old.length === given.length &&
      old.every(({ offset, slot }, index) => offset === given[index]!.offset && slot === given[index]!.slot)
    );
  }

  private advance(): void {
    const { window, text } = this;
    for (;;) {
      if (window.source.length > MAX_WINDOW) throw new TooComplex();
      // A window that stays large is settled less often, which keeps the total linear.
      let checkpoint = this.consumed + Math.max(this.step, window.source.length >> 1);
      if (text[checkpoint - 1] === '\r' && text[checkpoint] === '\n') checkpoint++;
      if (checkpoint >= text.length) return;
      const { source, anchors } = this.read(checkpoint);
      try {
        window.settle(source, anchors);
      } catch (error) {
        this.refused = text.slice(0, checkpoint + 1);
        throw error;
      }
      this.consumed = checkpoint;
      this.base = undefined;
    }
  }

  /** The window, extended with the text up to `end`. */
  private read(end: number): { source: string; anchors: MarkdownAnchor[] } {
    const { window, consumed, text } = this;
    const upTo = (offset: number) => normalize(text.slice(consumed, offset));
    const added = this.anchors
      .filter(({ offset }) => (offset > consumed || !consumed) && offset <= end)
      .map(({ offset, slot }) => ({ offset: window.source.length + upTo(offset).length, slot }));
    return { source: window.source + upTo(end), anchors: window.anchors.concat(added) };
  }
}
