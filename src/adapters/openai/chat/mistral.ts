// Mistral's `content` may be a list of blocks, with its thoughts among them.

import type { ChatPart } from '../../../../runtime/model/parts.js';
import type { TextWriter } from '../writer.js';

interface Block {
  readonly type?: string;
  readonly text?: unknown;
  readonly thinking?: string | readonly Block[];
}

export function* writeBlocks(blocks: readonly Block[], writer: TextWriter): Generator<ChatPart> {
  for (const block of blocks) {
    const { type, text, thinking = '' } = block ?? {};
    if (type === 'text' && typeof text === 'string') yield* writer.say(text);
    else if (type !== 'thinking') yield { type: 'unknown', raw: block };
    else yield* writer.think(typeof thinking === 'string' ? thinking : thinking.map(({ text }) => text).join(''));
  }
}
