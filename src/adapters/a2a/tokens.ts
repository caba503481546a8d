// Some agents, such as Strands by default, send each token as a status message. Others send whole notes of progress
// in the same way, and nothing marks either kind. Only the text tells them apart.

import type { Artifact, Message } from '@a2a-js/sdk';
import { isThought } from './adk.js';

type Item = Message | Artifact;

/** Status messages that were tokens of one text, under the ID of the first. */
interface JoinedMessage extends Message {
  readonly isJoined: true;
}

/** No note begins with one space or with closing punctuation. */
const CONTINUATION = /^( (?! )|[,;:!?)’'，。、！？]|\.(?![.\w/]))/;
const SENTENCE_END = /[.…。]$/;

export const isJoined = (item: Item): item is JoinedMessage => 'isJoined' in item;

/** The text of a message that holds nothing else. */
function onlyTextOf(item: Item | undefined): string | undefined {
  const content = item && 'messageId' in item && item.parts?.length === 1 ? item.parts[0]?.content : undefined;
  return content?.$case === 'text' ? content.value : undefined;
}

/** The last items, of which `next` is one more token. There are none if it stands by itself. */
export function tokensBefore(next: Message, items: readonly Item[]): Message[] {
  const textAt = (index: number) => {
    const text = onlyTextOf(items[index]);
    return text !== undefined && isThought(items[index]!.parts[0]!) === isThought(next.parts[0]!) ? text : undefined;
  };
  const text = onlyTextOf(next);
  let start = items.length - 1;
  const earlier = text === undefined ? undefined : textAt(start);
  if (text === undefined || earlier === undefined) return [];
  // The whole text may follow its tokens.
  if (isJoined(items[start]!)) return text === earlier ? [] : [items[start] as Message];
  if (!earlier.endsWith(' ') && !CONTINUATION.test(text)) return [];
  // The first word may have come in several tokens.
  const isPiece = (piece: string | undefined) =>
    piece !== undefined && !piece.includes(' ') && !SENTENCE_END.test(piece);
  while (isPiece(textAt(start - 1))) start--;
  return items.slice(start) as Message[];
}

export function joinTokens(tokens: readonly Message[]): JoinedMessage {
  const first = tokens[0]!;
  const value = tokens.reduce((text, token) => text + onlyTextOf(token)!, '');
  const parts = [{ ...first.parts[0]!, content: { $case: 'text', value } as const }];
  return { ...first, parts, metadata: tokens.at(-1)!.metadata ?? first.metadata, isJoined: true };
}
