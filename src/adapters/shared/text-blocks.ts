// Some providers cut one text into blocks at each cited span, even just after a list marker. This puts it together again.

import type { PartDraft } from '../../../runtime/adapter/draft.js';
import type { SourcePart } from '../../../runtime/model/parts.js';
import { citedParts, type CitationMark } from './citations.js';
import { splitThoughts } from './think-tags.js';

export interface TextBlock {
  readonly type: 'text-block';
  readonly text: string;
  readonly streaming?: boolean;
  /** The block is a piece of the same text as the block before it. Only sources may stand between the two. */
  readonly continues?: boolean;
  /** Their places count from the start of this block. */
  readonly marks?: readonly CitationMark[];
  /** The sources that the marks name. */
  readonly sources?: readonly SourcePart[];
}

export type BlockOrPart = TextBlock | PartDraft;

/** A mark for a block that is cited as a whole. It waits for the block's last word, which it follows. */
export function markAtEnd(
  { text, streaming }: Pick<TextBlock, 'text' | 'streaming'>,
  sourceId: string,
): CitationMark[] {
  const end = text.trimEnd().length;
  return streaming ? [] : [{ sourceId, start: end, end }];
}

/** Lists a source once, although a provider may give it a new ID each time that it is cited. */
function createSourceList() {
  const idByPlace = new Map<string, string>();
  const listedIds = new Map<string, string>();
  return {
    /** Gives the source if it is new, and otherwise nothing. */
    add(source: SourcePart): SourcePart[] {
      if (listedIds.has(source.id)) return [];
      const place = source.url ? `${source.url} ${source.title ?? ''}` : source.id;
      const listedId = idByPlace.get(place);
      listedIds.set(source.id, listedId ?? source.id);
      if (listedId !== undefined) return [];
      idByPlace.set(place, source.id);
      return [source];
    },
    listedIdOf: (id: string) => listedIds.get(id) ?? id,
  };
}

function partsOfText(blocks: readonly TextBlock[], id: string, listedIdOf: (id: string) => string): PartDraft[] {
  let whole = '';
  const marks = blocks.flatMap(({ text, marks = [] }) => {
    const offset = whole.length;
    whole += text;
    return marks.map(({ start, end, sourceId }) => ({ start: offset + start, end: offset + end, sourceId }));
  });
  const streaming = !!blocks.at(-1)!.streaming;
  const { thoughts, text } = splitThoughts(whole, streaming);
  const reasoning = thoughts ? [{ type: 'reasoning', text: thoughts, streaming: streaming && !text } as const] : [];
  if (!text) return reasoning;

  const removed = whole.length - text.length;
  const moved = marks.map(({ start, end, sourceId }) => ({
    start: start - removed,
    end: end - removed,
    sourceId: listedIdOf(sourceId),
  }));
  // The first piece keeps the text's ID, so that its view survives the arrival of citations.
  let position = 0;
  const pieces = citedParts(text, moved).map((part, index) => {
    if (part.type !== 'text') return part;
    const piece = { ...part, id: index ? `${id}-from-${position}` : id };
    position += part.text.length;
    return piece;
  });
  return [...reasoning, ...pieces];
}

/** A reply's parts, with each text whole, its citations in place, and reasoning in `<think>` tags apart from it. */
export function joinTextBlocks(given: readonly BlockOrPart[]): PartDraft[] {
  const sources = createSourceList();
  const grouped: (PartDraft | TextBlock[])[] = [];
  let openText: TextBlock[] | undefined;
  for (const item of given) {
    if (item.type === 'source') grouped.push(...sources.add(item));
    else if (item.type !== 'text-block') {
      grouped.push(item);
      openText = undefined;
    } else if (openText && item.continues) openText.push(item);
    else grouped.push((openText = [item]));
  }
  const cited = given.flatMap((item) => (item.type === 'text-block' && item.sources) || []);
  const unlisted = cited.flatMap(sources.add);
  let texts = 0;
  const parts = grouped.flatMap((item) =>
    Array.isArray(item) ? partsOfText(item, `text-${texts++}`, sources.listedIdOf) : item,
  );
  return [...parts, ...unlisted];
}
