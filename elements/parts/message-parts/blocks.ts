import { isFollowUpsPart } from '../../../runtime/follow-ups.js';
import type { ChatPart, CitationPart, SourcePart, ToolPart } from '../../../runtime/model/parts.js';
import { faultOf } from '../check-part.js';
import { hasNestedRequest, isRequest } from '../subagent/open-requests.js';
import type { CustomOutcome } from './custom-views.js';

/** A part, with its key and its place. */
export interface PlacedPart<Part = ChatPart> {
  readonly key: string;
  /** The index of its message among those that are drawn as one. */
  readonly messageIndex: number;
  /** Its index among that message's parts. */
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
  readonly messageIndex: number;
  /** The indexes of its text parts. */
  readonly indexes: number[];
  /** The length of its text when the block was made. */
  length: number;
  /** It has only white space. */
  isBlank?: boolean;
  readonly citations: PlacedCitation[];
  /** Nothing after it shows that the model has finished with it. */
  open: boolean;
}

/** Some blocks of a long message, in a box of their own. */
export interface PageBlock {
  readonly kind: 'page';
  readonly key: string;
  readonly blocks: Block[];
  /** What stands before it is the line of a call, a thought or an activity. */
  readonly followsLine: boolean;
  isLast: boolean;
}

/** Neighbouring parts that are drawn together. */
export type Block =
  | TextBlock
  | { readonly kind: 'sources'; readonly key: string; readonly items: PlacedPart<SourcePart>[] }
  | ({ readonly kind: 'custom'; readonly slot: string } & PlacedPart)
  | { readonly kind: 'fault'; readonly key: string; readonly cause: string }
  /** What the sub-agents under a call ask of the reader. It is there however the call is drawn, and even if it is hidden. */
  | { readonly kind: 'requests'; readonly key: string; readonly call: PlacedPart }
  /** Stands for parts of unknown types, when nothing else would be drawn. */
  | { readonly kind: 'unknown'; readonly key: string }
  | PageBlock
  /** Stands for no part, as the line of a run does. */
  | { readonly kind: 'drawn'; readonly key: string; readonly content: unknown }
  | ({ readonly kind: 'part' } & PlacedPart);

/** Only a call whose input streams or that has a sub-agent gets tokens, and a long run has hundreds of calls that do not. */
export function mayGetTokens({ state, messages }: ToolPart): boolean {
  return state === 'input-streaming' || !!messages;
}

/**
 * Makes a function that adds parts to `blocks`, in transcript order. `outcome` is what a check or a custom renderer made
 * of the part. Nothing joins the blocks that are there already, so it must begin a message or a text, or follow a call.
 * `card` opens the part as an artifact. It takes the place of the default view, except a call's, which may hold an approval.
 */
export function createBlockWriter(
  blocks: Block[],
): (placed: PlacedPart, outcome: CustomOutcome, card?: unknown) => void {
  const start = blocks.length;
  /** The text that a citation would join. Sources that arrive in the middle of it do not end it. */
  let joinable: TextBlock | undefined;
  let lastText: TextBlock | undefined;
  let afterCitation = false;

  function startText({ key, messageIndex }: PlacedPart): TextBlock {
    if (lastText) lastText.open = false;
    lastText = { kind: 'text', key, messageIndex, indexes: [], length: 0, isBlank: true, citations: [], open: true };
    blocks.push(lastText);
    return lastText;
  }

  /** A request whose renderer has thrown gets the default view too, or the reader could never respond. */
  function addFault(placed: PlacedPart, cause: string): void {
    blocks.push({ kind: 'fault', key: `${placed.key}:fault`, cause });
    if (!faultOf(placed.part) && isRequest(placed.part)) blocks.push({ kind: 'part', ...placed });
  }

  function addBlock(placed: PlacedPart, outcome: CustomOutcome): void {
    const { key, part } = placed;
    const last = blocks.length > start ? blocks.at(-1) : undefined;
    if (outcome && 'slot' in outcome) blocks.push({ kind: 'custom', ...placed, ...outcome });
    else if (outcome) addFault(placed, outcome.error);
    else if (part.type !== 'source') blocks.push({ kind: 'part', ...placed });
    else if (last?.kind === 'sources') last.items.push({ ...placed, part });
    else blocks.push({ kind: 'sources', key, items: [{ ...placed, part }] });
  }

  function addPart(placed: PlacedPart, outcome: CustomOutcome): void {
    const { index, part } = placed;
    // The thread draws follow-ups, under its last reply alone.
    if (outcome === null || (!outcome && (part.type === 'unknown' || isFollowUpsPart(part)))) return;
    if (!outcome && part.type === 'text') {
      if (!joinable || !afterCitation) joinable = startText(placed);
      joinable.indexes.push(index);
      joinable.length += part.text.length;
      joinable.isBlank &&= !/\S/.test(part.text);
      afterCitation = false;
    } else if (!(outcome && 'error' in outcome) && part.type === 'citation') {
      joinable ??= startText(placed);
      joinable.citations.push({ ...placed, part, offset: joinable.length, customSlot: outcome?.slot });
      joinable.isBlank = false;
      afterCitation = true;
    } else {
      addBlock(placed, outcome);
      if (part?.type !== 'source') joinable = undefined;
      if (part?.type === 'tool' && lastText) lastText.open = false;
    }
  }

  return (placed, outcome, card) => {
    if (!card || outcome || placed.part.type === 'tool') addPart(placed, outcome);
    if (hasNestedRequest(placed.part)) {
      blocks.push({ kind: 'requests', key: `${placed.key}:requests`, call: placed });
      joinable = undefined;
    }
    if (!card) return;
    blocks.push({ kind: 'drawn', key: `${placed.key}:card`, content: card });
    joinable = undefined;
  };
}
