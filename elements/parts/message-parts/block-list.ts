import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { faultOf } from '../check-part.js';
import { sharedLength } from '../run/shared-length.js';
import type { ArtifactCards } from './artifact.js';
import { createBlockWriter, mayGetTokens, type Block, type PlacedPart } from './blocks.js';
import type { CustomOutcome } from './custom-views.js';
import { keyNameOf, nextKey } from './keys.js';

/** How the page's renderers get the first say on each part. */
export interface CustomDrawing {
  /** Whether the page has a renderer for this part, or hides it. */
  readonly applies: (part: ChatPart) => boolean;
  readonly draw: (placed: PlacedPart) => CustomOutcome;
}

interface Entry {
  readonly placed: PlacedPart;
  readonly keyName: string;
  readonly outcome: CustomOutcome;
  /** How many blocks there were before this part. */
  readonly blocksBefore: number;
  /** No block holds both this part and one before it. */
  readonly startsAfresh: boolean;
}

/** The blocks of a message, or of several that are drawn as one. An update makes anew only those from the first change on. */
export class BlockList {
  readonly blocks: Block[] = [];
  cards?: ArtifactCards;
  private readonly entries: Entry[] = [];
  /** The part of each entry, in an array of their own, which is quick to compare. */
  private readonly parts: ChatPart[] = [];
  private messages: readonly ChatMessage[] = [];
  /** For each message, the index of its first entry. */
  private readonly starts: number[] = [];
  /** The indexes of the entries that the page has a renderer for. */
  private readonly rendered: number[] = [];
  private readonly keyCounts = new Map<string, number>();

  /** Whether there are parts of unknown types, and nothing else to draw. */
  get hasOnlyUnknown(): boolean {
    const isEmpty = this.blocks.every((block) => block.kind === 'text' && block.isBlank);
    return (
      isEmpty && this.entries.some(({ placed, outcome }) => outcome === undefined && placed.part.type === 'unknown')
    );
  }

  /** Returns how many blocks at the start are as they were. With `isRedrawn`, none are. */
  update(messages: readonly ChatMessage[], custom: CustomDrawing | undefined, isRedrawn: boolean): number {
    const { entries, blocks, starts } = this;
    // The last message is always looked into, since its parts may have been given apart from it.
    const sameMessages = isRedrawn ? 0 : Math.min(sharedLength(this.messages, messages), messages.length - 1);
    const changed = Math.max(0, Math.min(sameMessages, this.messages.length - 1));
    let from = isRedrawn ? 0 : this.firstChangeIn(changed, messages[changed]!);
    for (const at of this.rendered) {
      // A renderer is called in each update, because its view is disposed of otherwise.
      if (at < from && !shallowEqual(custom!.draw(entries[at]!.placed), entries[at]!.outcome)) from = at - 1;
    }
    from = Math.max(0, Math.min(from, entries.length - 1));
    while (from > 0 && !entries[from]!.startsAfresh) from--;

    const { messageIndex = 0, index = 0 } = (from && entries[from]!.placed) || {};
    const dropped = this.dropFrom(from);
    const unchanged = blocks.length;
    for (let at = messageIndex; at < messages.length; at++) {
      const firstPart = at === messageIndex ? index : 0;
      starts[at] = entries.length - firstPart;
      this.add(messages[at]!, at, firstPart, custom);
    }
    if (!isRedrawn && messages[0]!.id === this.messages[0]?.id) this.putBack(dropped, unchanged);
    this.messages = messages;
    return unchanged;
  }

  /** The block of a call that only follows a change keeps its identity, so that it is not drawn again. */
  private putBack(dropped: readonly Block[], start: number): void {
    for (const [offset, block] of dropped.entries()) {
      const isFixedCall = block.kind === 'part' && block.part.type === 'tool' && !mayGetTokens(block.part);
      if (isFixedCall && shallowEqual(block, this.blocks[start + offset])) this.blocks[start + offset] = block;
    }
  }

  /** The index of the last entry that is as it was, given that the messages before this one are. */
  private firstChangeIn(messageIndex: number, { id, parts }: ChatMessage): number {
    const start = this.starts[messageIndex] ?? 0;
    const end = start + (this.messages[messageIndex]?.parts.length ?? 0);
    const same = id === this.messages[messageIndex]?.id ? sharedLength(this.parts.slice(start, end), parts) : 0;
    return start + same - 1;
  }

  /** Returns the blocks that it takes out. */
  private dropFrom(from: number): Block[] {
    const { entries, keyCounts, rendered } = this;
    const dropped = this.blocks.splice(entries[from]?.blocksBefore ?? 0);
    this.parts.length = from;
    rendered.length = rendered.findLastIndex((at) => at < from) + 1;
    for (const { keyName } of entries.splice(from)) keyCounts.set(keyName, keyCounts.get(keyName)! - 1);
    return dropped;
  }

  private add({ id, parts }: ChatMessage, messageIndex: number, firstPart: number, custom?: CustomDrawing): void {
    const { entries, blocks } = this;
    const write = createBlockWriter(blocks);
    let followsCall = true;
    for (let index = firstPart; index < parts.length; index++) {
      const part = parts[index]!;
      const error = faultOf(part);
      // A part of another message is another part, even with the same ID.
      const keyName = (messageIndex ? `${id}\n` : '') + keyNameOf(error ? undefined : part);
      const placed = { key: nextKey(this.keyCounts, keyName), messageIndex, index, part };
      const isRendered = !error && !!custom?.applies(part);
      const outcome = error ? { error } : isRendered ? custom!.draw(placed) : undefined;
      if (isRendered) this.rendered.push(entries.length);
      const blocksBefore = blocks.length;
      this.parts.push(part);
      write(placed, outcome, error ? undefined : this.cards?.forPart(id, index, part));
      const startsText = part?.type === 'text' && blocks[blocksBefore]?.kind === 'text';
      entries.push({ placed, keyName, outcome, blocksBefore, startsAfresh: followsCall || startsText });
      followsCall = outcome !== null && part?.type === 'tool';
    }
  }
}
