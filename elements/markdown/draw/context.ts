import type { Tokens } from 'marked';
import type { ImagePolicy } from '../../shared/base/url.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import type { ViewNode } from '../dom/node.js';
import { extras } from '../extras/lazy.js';
import type { Block } from '../parse/blocks.js';
import type { Parsed } from '../parse/document.js';
import { Memo } from './memo.js';

/** What drawing takes from the element, besides the text. */
export interface Surroundings {
  readonly streaming: boolean;
  readonly allowImage?: ImagePolicy;
  readonly localizer: Localizer;
}

/** The nodes for the source `raw`. */
export interface DrawnSpan {
  readonly raw: string;
  readonly nodes: ViewNode[];
}

/** The drawing that loads on first need. Without it, what it would draw shows as it was written. */
export interface RichDrawing {
  /** Code, a table, an alert, a disclosure or a definition. */
  drawBlock(block: Block, context: DrawContext): readonly ViewNode[];
  /** What starts `source` with a dollar, a backslash, an underscore or a bracket. `before` holds the last characters that precede it. */
  drawSpan(source: string, before: string, open: Block['open'], context: DrawContext): DrawnSpan | undefined;
  drawImage(
    image: Pick<Tokens.Image, 'href' | 'title'>,
    label: ViewNode[],
    inLink: boolean,
    context: DrawContext,
  ): ViewNode;
  drawFootnotes(context: DrawContext): ViewNode[];
  // What the open end of a stream holds back. No block is open without them.
  arrivingLabel(source: string, before: string, open: Block['open']): string | undefined;
  splitOpenInline(arrived: string): { text: string; closing: string };
  withoutTableHeader(text: string): string;
}

const meaningOf = (block?: Block) => {
  const { href, title } = (block?.token ?? {}) as Partial<Tokens.Def>;
  return block && `${href} ${title}`;
};

/** All that a block's drawing can depend on outside the block. It tells the memo when any of that changes. */
export class DrawContext {
  readonly memo = new Memo();
  /** The labels of footnotes and their numbers, in the order of first mention. */
  readonly footnoteNumbers = new Map<string, number>();
  readonly formulas = new Map<string, ViewNode | undefined>();
  definitions: Parsed['definitions'] = [];
  streaming = false;

  private allowImage?: ImagePolicy;
  private localizer!: Localizer;
  private language = 0;
  private hadDefinitions = false;
  private source = '';
  private mentions?: ReadonlySet<string>;
  private askedForMentions = false;
  /** What each label meant, and whether each image was allowed, when it was drawn. */
  private readonly meanings = new Map<string, string | undefined>();
  private readonly images = new Map<string, boolean>();
  private readonly revealed = new Set<string>();
  private readonly diagrams = new Map<string, Promise<unknown> | string | undefined>();

  constructor(
    readonly features: ReadonlySet<string>,
    readonly rich?: RichDrawing,
  ) {}

  startUpdate(
    source: string,
    definitions: Parsed['definitions'],
    { streaming, allowImage, localizer }: Surroundings,
  ): void {
    const hasDefinitions = definitions.some((map) => map.size);
    const policyChanged = allowImage !== this.allowImage;
    // A stream numbers a footnote on sight, before it knows that the note will come.
    const renumber = this.footnoteNumbers.size && !(streaming && this.streaming);
    const mentionsChanged =
      this.askedForMentions && (streaming !== this.streaming || (!streaming && source !== this.source));
    if (source !== this.source) this.mentions = undefined;
    this.source = source;
    this.definitions = definitions;
    this.allowImage = allowImage;
    this.localizer = localizer;
    this.memo.startUpdate();
    if (
      renumber ||
      mentionsChanged ||
      (streaming !== this.streaming && [...this.meanings.keys()].some((label) => label.startsWith('^'))) ||
      this.language !== localizer.version ||
      (policyChanged && [...this.images].some(([url, allowed]) => this.allows(url) !== allowed)) ||
      ((hasDefinitions || this.hadDefinitions) &&
        [...this.meanings].some(([label, meaning]) => meaningOf(this.find(label)) !== meaning))
    ) {
      this.forget();
    }
    this.streaming = streaming;
    this.language = localizer.version;
    this.hadDefinitions = hasDefinitions;
  }

  text(...request: Parameters<Localizer['text']>): string {
    this.memo.readContext();
    return this.localizer.text(...request);
  }

  find(label: string): Block | undefined {
    return this.definitions[0]?.get(label) ?? this.definitions[1]?.get(label);
  }

  /** Like `find`, for a drawing that must be redone if the answer changes. */
  lookUp(label: string): Block | undefined {
    const block = this.find(label);
    this.memo.readContext();
    this.meanings.set(label, meaningOf(block));
    return block;
  }

  /** Whether a link in the text uses the definition with this label. Until a stream has ended, one still may. */
  isMentioned(label: string, findMentions: (source: string) => ReadonlySet<string>): boolean {
    this.memo.readContext();
    this.askedForMentions = true;
    return this.streaming || (this.mentions ??= findMentions(this.source)).has(label);
  }

  showsImage(url: string): boolean {
    this.memo.readContext();
    if (!this.images.has(url)) this.images.set(url, this.allows(url));
    return this.images.get(url)!;
  }

  revealImage(url: string): void {
    this.revealed.add(url);
    this.forget();
  }

  /** The address of the diagram's image, once it has been drawn. */
  diagram(source: string): string | undefined {
    const { diagrams } = this;
    if (extras.diagrams && !diagrams.has(source)) {
      const keep = (image?: string) => diagrams.set(source, image);
      diagrams.set(
        source,
        extras.diagrams(source).then(keep, () => keep()),
      );
    }
    const image = diagrams.get(source);
    return image instanceof Promise ? this.memo.waitFor(image) : image;
  }

  private allows(url: string): boolean {
    try {
      return this.revealed.has(url) || this.allowImage?.(url) === true;
    } catch {
      // A policy that parses the address may throw on a model's. That allows nothing.
      return false;
    }
  }

  private forget(): void {
    this.askedForMentions = false;
    this.meanings.clear();
    this.images.clear();
    this.footnoteNumbers.clear();
    this.memo.contextChanged();
  }
}
