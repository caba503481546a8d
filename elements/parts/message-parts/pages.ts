import { css, html } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { guard } from 'lit/directives/guard.js';
import type { Block, PageBlock } from './blocks.js';

export const PAGE_SIZE = 10;
/** The blocks of this many pages at the start stand by themselves, so most messages have no box for a page. */
const BARE_PAGES = 2;

/** Whether a block is drawn as one of the quiet lines that stand close together. */
function isLine(block: Block | undefined): boolean {
  if (block?.kind === 'requests') return true;
  return block?.kind === 'part' && ['tool', 'reasoning', 'activity'].includes(block.part.type);
}

const drawsNothing = (block: Block) => block.kind === 'text' && !block.length && !block.citations.length;

/** Whether a block's markup depends on the block alone. It also waits for nothing, and draws nothing outside its box. */
function isSelfContained(block: Block): boolean {
  if (block.kind === 'text') return !block.citations.length;
  return block.kind === 'part' && isLine(block) && !(block.part.type === 'tool' && block.part.approval);
}

/** Puts the blocks of a long message in boxes, so that an update and the browser pass over an unchanged box in one step. */
export class Pages {
  /** The page of each block, by key. A block keeps its page, because its element is made anew in another. */
  private readonly numbers = new Map<string, number>();
  private readonly keys: string[] = [];

  /** Takes in all blocks, of which the first `unchanged` are those of the last call. */
  update(blocks: readonly Block[], unchanged: number): void {
    const { numbers, keys } = this;
    const gone = new Set(keys.splice(unchanged));
    const lastKnown = blocks.findLastIndex(({ key }) => numbers.has(key));
    for (let index = unchanged; index < blocks.length; index++) {
      const { key } = blocks[index]!;
      const previous = numbers.get(keys.at(-1)!) ?? 0;
      // A block that is put in among others joins the one before it.
      const number = numbers.get(key) ?? (index < lastKnown ? previous : Math.floor(index / PAGE_SIZE));
      numbers.set(key, Math.max(previous, number));
      gone.delete(key);
      keys.push(key);
    }
    for (const key of gone) numbers.delete(key);
  }

  /** Groups the blocks that are drawn. One that stands for no part, as the line of a run does, joins the block before it. */
  group(shown: readonly Block[]): readonly Block[] {
    const result: Block[] = [];
    let page: PageBlock | undefined;
    let number = 0;
    let previous: Block | undefined;
    for (const block of shown) {
      number = this.numbers.get(block.key) ?? number;
      const key = `page:${number}`;
      if (number >= BARE_PAGES && key !== page?.key) {
        if (page) page.isLast = false;
        result.push((page = { kind: 'page', key, blocks: [], followsLine: isLine(previous), isLast: true }));
      }
      (page?.blocks ?? result).push(block);
      if (!drawsNothing(block)) previous = block;
    }
    return result;
  }
}

export function renderPage(page: PageBlock, renderBlocks: (blocks: readonly Block[]) => unknown) {
  const { blocks, followsLine, isLast } = page;
  const isPlain = blocks.every(isSelfContained);
  const classes = {
    // A page that a run has mostly folded would be far lower than the guess at its height.
    skippable: isPlain && !isLast && blocks.length > PAGE_SIZE / 2,
    joined: followsLine && isLine(blocks.find((block) => !drawsNothing(block))),
  };
  const content = guard(isPlain ? [...blocks] : [{}], () => renderBlocks(blocks));
  return html`<div class="parts page ${classMap(classes)}">${content}</div>`;
}

export const pageStyles = css`
  .parts > .parts.page {
    display: flow-root;
    isolation: isolate;
    margin-top: 12px;
    contain-intrinsic-block-size: auto 20em;
  }
  .parts > .page:is(.joined, :first-child) {
    margin-top: 0;
  }
  @media screen {
    .skippable {
      content-visibility: auto;
      overflow-clip-margin: 4px;
    }
  }
`;
