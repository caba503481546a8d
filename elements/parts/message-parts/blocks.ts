import type { ChatPart, CitationPart, SourcePart, ToolPart } from '../../../runtime/model/parts.js';
import { faultOf } from '../../shared/base/check-part.js';
import type { CustomOutcome } from './custom-views.js';
import { createKeys } from './keys.js';

export interface Keyed<Part> {
  readonly key: string;
  readonly part: Part;
}

export interface Anchor extends Keyed<CitationPart> {
  readonly offset: number;
  /** The slot that a custom renderer fills. */
  readonly custom?: string;
}

/** Text that citations have cut into parts, joined again so that it is one Markdown document. */
export interface TextBlock {
  readonly kind: 'text';
  readonly key: string;
  text: string;
  readonly anchors: Anchor[];
  /** Nothing after it shows that the model has finished with it. */
  open: boolean;
}

/** Neighbouring parts that are drawn together. */
export type Block =
  | TextBlock
  | { readonly kind: 'tools'; readonly key: string; readonly items: Keyed<ToolPart>[] }
  | { readonly kind: 'sources'; readonly key: string; readonly items: Keyed<SourcePart>[] }
  | { readonly kind: 'custom'; readonly key: string; readonly slot: string }
  | { readonly kind: 'fault'; readonly key: string; readonly cause: string }
  | ({ readonly kind: 'part' } & Keyed<ChatPart>);

/** Groups parts into blocks, in transcript order. `custom` gets the first say on each part. */
export function toBlocks(parts: readonly ChatPart[], custom: (key: string, index: number) => CustomOutcome): Block[] {
  const blocks: Block[] = [];
  const keyOf = createKeys();
  /** The text that a citation would join. Sources that arrive in the middle of it do not end it. */
  let run: TextBlock | undefined;
  let lastText: TextBlock | undefined;
  let afterCitation = false;

  function startText(key: string): TextBlock {
    if (lastText) lastText.open = false;
    blocks.push((lastText = { kind: 'text', key, text: '', anchors: [], open: true }));
    return lastText;
  }

  function addBlock(key: string, part: ChatPart, outcome: CustomOutcome): void {
    const last = blocks.at(-1);
    if (outcome)
      blocks.push(
        'slot' in outcome ? { kind: 'custom', key, ...outcome } : { kind: 'fault', key, cause: outcome.error },
      );
    else if (part.type === 'tool' && last?.kind === 'tools') last.items.push({ key, part });
    else if (part.type === 'tool') blocks.push({ kind: 'tools', key, items: [{ key, part }] });
    else if (part.type === 'source' && last?.kind === 'sources') last.items.push({ key, part });
    else if (part.type === 'source') blocks.push({ kind: 'sources', key, items: [{ key, part }] });
    else blocks.push({ kind: 'part', key, part });
  }

  for (const [index, part] of parts.entries()) {
    const error = faultOf(part);
    const key = keyOf(error ? undefined : part);
    const outcome = error ? { error } : custom(key, index);
    if (outcome === null || (!outcome && part.type === 'unknown')) continue;
    if (!outcome && part.type === 'text') {
      if (!run || !afterCitation) run = startText(key);
      run.text += part.text;
      afterCitation = false;
    } else if (!(outcome && 'error' in outcome) && part.type === 'citation') {
      run ??= startText(key);
      run.anchors.push({ key, part, offset: run.text.length, custom: outcome?.slot });
      afterCitation = true;
    } else {
      addBlock(key, part, outcome);
      if (error || part.type !== 'source') run = undefined;
      if (!error && part.type === 'tool' && lastText) lastText.open = false;
    }
  }
  return blocks;
}
