import type { ChatPart, CitationPart, SourcePart, TextPart, ToolPart } from '../../../runtime/model/parts.js';
import { faultOf } from '../check-part.js';
import type { CustomOutcome } from './custom-views.js';
import { createKeys } from './keys.js';

/** A part, with its key and its index among the message's parts. */
export interface PlacedPart<Part = ChatPart> {
  readonly key: string;
  readonly index: number;
  readonly part: Part;
}

export interface PlacedCitation extends PlacedPart<CitationPart> {
  /** Where the mark stands in the text of its block. */
  readonly offset: number;
  /** The slot that a custom renderer fills. */
  readonly customSlot?: string;
}

/** Text that citations have split into parts, joined again so that it is one Markdown document. */
export interface TextBlock {
  readonly kind: 'text';
  readonly key: string;
  /** The indexes of its text parts. */
  readonly indexes: number[];
  /** The length of its text when the block was made. */
  length: number;
  readonly citations: PlacedCitation[];
  /** Nothing after it shows that the model has finished with it. */
  open: boolean;
}

/** Neighbouring parts that are drawn together. */
export type Block =
  | TextBlock
  | { readonly kind: 'tools'; readonly key: string; readonly items: PlacedPart<ToolPart>[] }
  | { readonly kind: 'sources'; readonly key: string; readonly items: PlacedPart<SourcePart>[] }
  | { readonly kind: 'custom'; readonly key: string; readonly slot: string }
  | { readonly kind: 'fault'; readonly key: string; readonly cause: string }
  /** Stands for parts of unknown types, when nothing else would be drawn. */
  | { readonly kind: 'unknown'; readonly key: string }
  | ({ readonly kind: 'part' } & PlacedPart);

const UNKNOWN: Block = { kind: 'unknown', key: 'only-unknown' };

function isBlank(block: Block, parts: readonly ChatPart[]): boolean {
  if (block.kind !== 'text' || block.citations.length) return false;
  return block.indexes.every((index) => !(parts[index] as TextPart).text.trim());
}

/** Groups parts into blocks, in transcript order. `custom` gets the first say on each part. */
export function toBlocks(parts: readonly ChatPart[], custom: (key: string, index: number) => CustomOutcome): Block[] {
  const blocks: Block[] = [];
  const keyOf = createKeys();
  /** The text that a citation would join. Sources that arrive in the middle of it do not end it. */
  let joinable: TextBlock | undefined;
  let lastText: TextBlock | undefined;
  let afterCitation = false;
  let hasUndrawnPart = false;

  function startText(key: string): TextBlock {
    if (lastText) lastText.open = false;
    blocks.push((lastText = { kind: 'text', key, indexes: [], length: 0, citations: [], open: true }));
    return lastText;
  }

  function addBlock({ key, index, part }: PlacedPart, outcome: CustomOutcome): void {
    const last = blocks.at(-1);
    if (outcome)
      blocks.push(
        'slot' in outcome ? { kind: 'custom', key, ...outcome } : { kind: 'fault', key, cause: outcome.error },
      );
    else if (part.type === 'tool' && last?.kind === 'tools') last.items.push({ key, index, part });
    else if (part.type === 'tool') blocks.push({ kind: 'tools', key, items: [{ key, index, part }] });
    else if (part.type === 'source' && last?.kind === 'sources') last.items.push({ key, index, part });
    else if (part.type === 'source') blocks.push({ kind: 'sources', key, items: [{ key, index, part }] });
    else blocks.push({ kind: 'part', key, index, part });
  }

  for (const [index, part] of parts.entries()) {
    const error = faultOf(part);
    const key = keyOf(error ? undefined : part);
    const outcome = error ? { error } : custom(key, index);
    if (outcome === null) continue;
    if (!outcome && part.type === 'unknown') {
      hasUndrawnPart = true;
      continue;
    }
    if (!outcome && part.type === 'text') {
      if (!joinable || !afterCitation) joinable = startText(key);
      joinable.indexes.push(index);
      joinable.length += part.text.length;
      afterCitation = false;
    } else if (!(outcome && 'error' in outcome) && part.type === 'citation') {
      joinable ??= startText(key);
      joinable.citations.push({ key, index, part, offset: joinable.length, customSlot: outcome?.slot });
      afterCitation = true;
    } else {
      addBlock({ key, index, part }, outcome);
      if (error || part.type !== 'source') joinable = undefined;
      if (!error && part.type === 'tool' && lastText) lastText.open = false;
    }
  }
  return hasUndrawnPart && blocks.every((block) => isBlank(block, parts)) ? [...blocks, UNKNOWN] : blocks;
}
