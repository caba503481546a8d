import { endOf } from '../../../runtime/mentions.js';
import type { Mention } from '../../../runtime/model/mentions.js';

export const COMMAND = '/';

/** How far before the caret a trigger can stand. */
const LONGEST_QUERY = 200;

const OPENS_WORD = /[\s\p{Ps}\p{Pi}"'、。，！？：；]$/u;
/** These scripts put no space between words, or none before a name. An emoji ends a word too. */
const NEEDS_NO_SPACE = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{Extended_Pictographic}]\uFE0F?$/u;
const IN_ADDRESS = /(:\/\/|www\.)[!-~]*$/;

/** A trigger in the text, with what follows it up to the caret. */
export interface Query {
  readonly char: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** This may well be ordinary text, so the menu shows only if it has something to offer. */
  readonly isDoubtful: boolean;
}

/** Reads full-width forms, such as `＠`, as ASCII. The length stays the same. */
function narrow(text: string): string {
  return text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

/** The query that the caret is in. Addresses, paths and the text of a mention hold none. */
export function queryAt(
  text: string,
  caret: number,
  chars: readonly string[],
  mentions: readonly Mention[] = [],
): Query | undefined {
  const lastMention = mentions.findLast(({ start }) => start < caret);
  const first = Math.max(0, caret - LONGEST_QUERY, lastMention ? endOf(lastMention) : 0);
  for (let start = caret - 1; start >= first && text[start] !== '\n'; start--) {
    const char = chars.find((each) => narrow(text.slice(start, Math.min(caret, start + each.length))) === narrow(each));
    if (!char) continue;
    const before = text.slice(Math.max(0, start - LONGEST_QUERY), start);
    const isCommand = char === COMMAND;
    const startsWord = !before || (isCommand ? /\s$/ : OPENS_WORD).test(before);
    if ((!startsWord && (isCommand || !NEEDS_NO_SPACE.test(before))) || IN_ADDRESS.test(before)) continue;
    const typed = text.slice(start + char.length, caret);
    if (/^\s/.test(typed) || (isCommand && narrow(typed).includes('/'))) return undefined;
    const isDoubtful = !startsWord || /\s/.test(typed) || (isCommand && !!before.trim());
    return { char, start, end: caret, text: typed, isDoubtful };
  }
  return undefined;
}
