// The two ways in which a message's mentions cross a wire: in its metadata, or else as a note at the end of its text.

import type { PartDraft } from '../../../runtime/adapter/draft.js';
import { isRecord } from '../../../runtime/equal.js';
import { endOf, isMention, mentionsField, mentionsIn } from '../../../runtime/mentions.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import type { TextPart } from '../../../runtime/model/parts.js';
import { moved } from '../../../runtime/move-mentions.js';

const NOTE_START = '\n\n<mentions>';
const NOTE_END = '</mentions>';

export function mentionsInMetadata(metadata: unknown): Mention[] {
  return isRecord(metadata) && Array.isArray(metadata.mentions) ? metadata.mentions.filter(isMention) : [];
}

/** A message's `metadata` field, with these mentions in place of any that it had. The application's own entries stay. */
export function metadataField<Metadata>(
  metadata: Metadata,
  mentions: readonly Mention[] = [],
): { metadata?: (Metadata & {}) | Record<string, unknown> } {
  if (!mentions.length && !mentionsInMetadata(metadata).length) return metadata == null ? {} : { metadata };
  return { metadata: { ...(isRecord(metadata) && metadata), mentions } };
}

/** The `metadata` field for two messages that are sent as one, in which the later one's text begins at `laterStart`. */
export function joinedMetadataField<Metadata>(earlier: unknown, later: Metadata, laterStart: number) {
  return metadataField(later, [...mentionsInMetadata(earlier), ...moved(mentionsInMetadata(later), laterStart)]);
}

/** Gives each text part the mentions that stand in it. A server may have trimmed the text, or added lines before it. */
export function withMentions<Part extends PartDraft>(parts: Part[], metadata: unknown): Part[] {
  const waiting = mentionsInMetadata(metadata);
  if (!waiting.length) return parts;
  return parts.map((part) => {
    if (part?.type !== 'text' || typeof part.text !== 'string') return part;
    const placed: Mention[] = [];
    for (const mention of waiting) {
      const from = placed.length ? endOf(placed.at(-1)!) : 0;
      const isInPlace = mention.start >= from && part.text.startsWith(mention.text, mention.start);
      const start = isInPlace ? mention.start : part.text.indexOf(mention.text, from);
      if (start < 0) break;
      placed.push({ ...mention, start });
    }
    waiting.splice(0, placed.length);
    return { ...part, ...mentionsField(placed) };
  });
}

/** For a protocol that has no place for data about a message. The model reads the note, and no label can end it early. */
export function withNote(text: string, mentions: readonly Mention[] = []): string {
  if (!mentions.length) return text;
  return text + NOTE_START + JSON.stringify(mentions).replaceAll('<', '\\u003c') + NOTE_END;
}

/** Reads what `withNote` wrote. Text that only looks like a note stays text. */
export function withoutNote(text: string): Pick<TextPart, 'text' | 'mentions'> {
  const start = text?.endsWith?.(NOTE_END) ? text.lastIndexOf(NOTE_START) : -1;
  if (start < 0) return { text };
  try {
    const written = text.slice(0, start);
    const mentions = mentionsIn(written, JSON.parse(text.slice(start + NOTE_START.length, -NOTE_END.length)));
    return withNote(written, mentions) === text ? { text: written, mentions } : { text };
  } catch {
    return { text };
  }
}
