import type { ChatPart, TextPart } from '../../../runtime/model/parts.js';
import type { TextBlock } from './blocks.js';
import { createKeys } from './keys.js';

export function isPlainText(part: ChatPart): part is TextPart {
  return part?.type === 'text' && typeof part.text === 'string';
}

/** The text parts alone, under the keys that `toBlocks` gives them. */
export function textBlocks(parts: readonly ChatPart[]): TextBlock[] {
  const keyOf = createKeys();
  const last = parts.findLastIndex(isPlainText);
  return parts.flatMap((part, index) =>
    isPlainText(part)
      ? {
          kind: 'text',
          key: keyOf(part),
          indexes: [index],
          length: part.text.length,
          citations: [],
          open: index === last,
        }
      : [],
  );
}
