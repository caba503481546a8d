import type { Mention } from './model/mentions.js';
import type { ChatMessage } from './model/message.js';
import { moved } from './move-mentions.js';
import { partsOf } from './transcript.js';

export const endOf = ({ start, text }: Mention): number => start + text.length;

export function isMention(value: unknown): value is Mention {
  const { char, id, label, text, start } = (value ?? {}) as Mention;
  return [char, id, label, text].every((field) => typeof field === 'string') && !!text && Number.isInteger(start);
}

/** Those of `given` that stand in `text` where they say, in the text's order and with no overlap. */
export function mentionsIn(text: string, given: unknown): Mention[] {
  const found: Mention[] = [];
  let end = 0;
  for (const mention of (Array.isArray(given) ? given : []).filter(isMention).sort((a, b) => a.start - b.start)) {
    if (mention.start < end || !text.startsWith(mention.text, mention.start)) continue;
    found.push(mention);
    end = endOf(mention);
  }
  return found;
}

/** The field to spread into a record, which has none where there are no mentions. */
export function mentionsField(mentions: readonly Mention[] | undefined): { readonly mentions?: readonly Mention[] } {
  return mentions?.length ? { mentions } : {};
}

/** The mentions of a message, placed in its text parts as they read with `separator` between them. */
export function mentionsOf(message: Pick<ChatMessage, 'parts'> | undefined, separator = ''): Mention[] {
  let start = 0;
  return partsOf(message as ChatMessage).flatMap((part) => {
    if (part?.type !== 'text' || typeof part.text !== 'string' || !part.text) return [];
    const mentions = moved(mentionsIn(part.text, part.mentions), start);
    start += part.text.length + separator.length;
    return mentions;
  });
}
