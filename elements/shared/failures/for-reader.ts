// An error with no code that Ghost knows may be the application's own words to its reader, or a program's words to its developer.
// A wrong guess here only folds or unfolds the message.

import { messageOf } from '../../../runtime/adapter/failure.js';

const LONGEST = 240;

const SIGNS_OF_A_PROGRAM = [
  // The name of an exception, a line of a stack trace, JSON or markup
  /[a-z](Error|Exception)\b|^Error\b|\n\s+at |[{}]|<\w/,
  // An identifier such as rate_limit_exceeded or ECONNRESET
  /\b[a-z]+_[a-z_]+\b|\bE(CONN|NOT|NOENT|TIMEDOUT|PIPE)/,
  // What JavaScript and the drivers say of bad values
  /\b(undefined|NaN|JSON)\b|\bof null\b|is not (a function|defined|iterable)|^The server sent an event/,
];

/** Words that are common in English errors, and rare in other languages. */
const ENGLISH = /\b(the|not|your?|please|failed|invalid|exceeded|overloaded)\b/i;

/** Whether a reader of `lang` can be shown this message as the cause of a failure. */
export function isForReader(message: string, lang: string): boolean {
  if (message === messageOf(undefined) || message.length > LONGEST) return false;
  if (!/^en\b/.test(lang) && ENGLISH.test(message)) return false;
  return !SIGNS_OF_A_PROGRAM.some((sign) => sign.test(message));
}
