import type { ChatPart, TextPart } from '../../../runtime/model/parts.js';
import type { TextBlock } from './blocks.js';
import { keyNameOf, nextKey } from './keys.js';

export function isPlainText(part: ChatPart): part is TextPart {
  return part?.type === 'text' && typeof part.text === 'string';
}

/** A user's text is folded from this many lines, where a longer line counts once for each `LINE_LENGTH` characters. */
export const FOLD_FROM_LINES = 24;
export const LINE_LENGTH = 100;

/** Whether a user's text may have a code block or need folding. The code that decides, and draws either, is lazy. */
export function mayNeedLayout(text: string): boolean {
  return (
    text.length / LINE_LENGTH + text.split('\n', FOLD_FROM_LINES).length >= FOLD_FROM_LINES || /```|~~~/.test(text)
  );
}

/** The text parts alone, under the keys that `BlockList` gives them. */
export function textBlocks(parts: readonly ChatPart[]): TextBlock[] {
  const counts = new Map<string, number>();
  const last = parts.findLastIndex(isPlainText);
  return parts.flatMap((part, index) =>
    isPlainText(part)
      ? {
          kind: 'text',
          key: nextKey(counts, keyNameOf(part)),
          messageIndex: 0,
          indexes: [index],
          length: part.text.length,
          citations: [],
          open: index === last,
        }
      : [],
  );
}
