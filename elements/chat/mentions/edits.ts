// How mentions follow the changes to their text.

import { endOf } from '../../../runtime/mentions.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import { moved } from '../../../runtime/move-mentions.js';
import type { MarkedText } from '../../shared/templates/marked-text.js';

/** What the selection tells of an edit. Without it, a change between equal words could have been at either. */
export interface EditPlace {
  /** Where the selection started before the edit. */
  readonly from: number;
  /** The caret after the edit. */
  readonly caret: number;
}

/** How many characters at the start, and at the end, an edit has left as they were. */
function unchangedEnds(old: string, text: string, place?: EditPlace): [number, number] {
  const shorter = Math.min(old.length, text.length);
  const longestEnd = Math.min(shorter, text.length - (place?.caret ?? 0));
  let sameEnd = 0;
  while (sameEnd < longestEnd && old[old.length - 1 - sameEnd] === text[text.length - 1 - sameEnd]) sameEnd++;
  const longestStart = Math.min(shorter - sameEnd, place?.from ?? shorter);
  let sameStart = 0;
  while (sameStart < longestStart && old[sameStart] === text[sameStart]) sameStart++;
  return [sameStart, sameEnd];
}

/** The mentions once the text has become `text`. One that the change reaches into is plain text from then on. */
export function afterEdit(before: MarkedText, text: string, place?: EditPlace): readonly Mention[] {
  const { text: old, mentions } = before;
  if (!mentions.length) return mentions;
  const [sameStart, sameEnd] = unchangedEnds(old, text, place);
  const following = mentions.filter(({ start }) => start >= old.length - sameEnd);
  return [...mentions.filter((mention) => endOf(mention) <= sameStart), ...moved(following, text.length - old.length)];
}

/** If `text` came of a deletion that ended at the caret and cut into mentions: the range in it of what is left of them. */
export function remainsOf(
  { text: old, mentions }: MarkedText,
  text: string,
  caret: number,
): [number, number] | undefined {
  const deleted = old.length - text.length;
  if (!mentions.length || deleted <= 0 || old.slice(0, caret) + old.slice(caret + deleted) !== text) return undefined;
  const [start, end] = widened(mentions, caret, caret + deleted);
  return end - start > deleted ? [start, end - deleted] : undefined;
}

/** The range widened so that it cuts no mention in two. */
export function widened(mentions: readonly Mention[], start: number, end: number): [number, number] {
  const around = (index: number) => mentions.find((mention) => mention.start < index && index < endOf(mention));
  const last = around(end);
  return [around(start)?.start ?? start, last ? endOf(last) : end];
}

/** What a deletion must remove so that it takes whole mentions, or `undefined` if it reaches none. */
export function rangeToDelete(
  { text, mentions }: MarkedText,
  inputType: string,
  start: number,
  end: number,
): [number, number] | undefined {
  if (start === end) {
    const [, unit, direction] = /^delete(Content|Word)(Backward|Forward)$/.exec(inputType) ?? [];
    if (!unit) return undefined;
    const step = direction === 'Backward' ? -1 : 1;
    let index = step < 0 ? start - 1 : start;
    // A word goes with the spaces and signs between it and the caret.
    const isMarked = () => mentions.some((mention) => mention.start <= index && index < endOf(mention));
    while (unit === 'Word' && !isMarked() && /[^\p{L}\p{N}\n]/u.test(text[index] ?? '')) index += step;
    if (!isMarked()) return undefined;
    return widened(mentions, Math.min(start, index), Math.max(end, index + 1));
  }
  const range = widened(mentions, start, end);
  return range[0] < start || range[1] > end ? range : undefined;
}

/** More states than a browser's undo reaches. */
const MOST_STATES = 5000;

function fingerprint(text: string): string {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.length}:${hash}`;
}

/** The mentions that each earlier text had. The browser's undo gives back only the text. */
export class MentionHistory {
  private readonly states = new Map<string, readonly Mention[]>();

  record({ text, mentions }: MarkedText): void {
    if (!mentions.length && !this.states.size) return;
    const key = fingerprint(text);
    this.states.delete(key);
    this.states.set(key, mentions);
    if (this.states.size > MOST_STATES) this.states.delete(this.states.keys().next().value!);
  }

  find(text: string): readonly Mention[] | undefined {
    return this.states.get(fingerprint(text));
  }
}
