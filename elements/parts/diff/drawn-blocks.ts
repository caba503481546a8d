import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { BLOCK_COST, ROW_LENGTH, type Block } from './layout.js';
import { renderRow, type RowOptions } from './rows.js';

const FRAME_COST = 2 * BLOCK_COST;

interface Drawn {
  block: Block;
  /** All that the drawing depends on besides the rows. */
  readonly look: string;
  readonly content: unknown;
}

/** A piece of a long line is compared without the rest of that line. */
const withShortTexts = (_: string, value: unknown) =>
  typeof value === 'string' && value.length > 2 * ROW_LENGTH ? value.at(-1) : value;

function hasSameRows(one: Block, other: Block): boolean {
  if (one === other || one.cost !== other.cost) return one === other;
  return JSON.stringify(one.rows, withShortTexts) === JSON.stringify(other.rows, withShortTexts);
}

/** Draws a few new or changed blocks in each render. Until its turn, a block shows what it showed before. */
export class DrawnBlocks {
  /** The last render left a block for later. */
  isBehind = false;

  private drawn = new Map<string, Drawn>();
  private earlier = this.drawn;
  private budget = 0;

  startRender(): void {
    this.earlier = this.drawn;
    this.drawn = new Map();
    this.budget = FRAME_COST;
    this.isBehind = false;
  }

  render(block: Block, options: RowOptions): unknown {
    const look = `${options.exact} ${options.digits} ${options.localizer.version}`;
    let drawn = this.earlier.get(block.key);
    if (drawn?.look === look && hasSameRows(drawn.block, block)) drawn.block = block;
    else if (this.budget <= 0) this.isBehind = true;
    else {
      this.budget -= block.cost;
      const rows = block.rows.map((row) => renderRow(row, options));
      drawn = { block, look, content: html`<div class="block" data-key=${block.key}>${rows}</div>` };
    }
    if (!drawn) return nothing;
    this.drawn.set(block.key, drawn);
    const { content } = drawn;
    return guard([content], () => content);
  }
}
