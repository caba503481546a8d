import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { Memo } from './memo.js';

export const GROUP_SIZE = 16;

const GROUP = { class: 'group', role: 'none' };

/**
 * Draws blocks, with all but the first few inside groups, and groups of groups. Drawing, patching, layout and paint
 * then each pass over a finished group in one step.
 */
export function drawGrouped(
  blocks: readonly Block[],
  tag: 'div' | 'span',
  variant: string,
  memo: Memo,
  draw: (block: Block, index: number) => readonly ViewNode[],
): ViewNode[] {
  function range(from: number, to: number, level: number): ViewNode[] {
    const nodes: ViewNode[] = [];
    const size = GROUP_SIZE ** level;
    for (let start = from; start < Math.min(to, blocks.length); start += size) {
      if (!level) {
        nodes.push(...draw(blocks[start]!, start));
        continue;
      }
      // A settled block has only settled blocks before it, so the last one stands for the group.
      const last = blocks[start + size - 1] ?? blocks.at(-1)!;
      nodes.push(memo.ofBlock(last, level, variant, () => h(tag, GROUP, range(start, start + size, level - 1))));
    }
    return nodes;
  }

  const nodes = range(0, GROUP_SIZE, 0);
  if (blocks.length <= GROUP_SIZE) return nodes;
  return nodes.concat(range(GROUP_SIZE, GROUP_SIZE ** 2, 1), range(GROUP_SIZE ** 2, Infinity, 2));
}
