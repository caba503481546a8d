// Some servers put a model's private reasoning at the start of its text, between `<think>` and `</think>`. Google's tag is `<thought>`.
// Where a model's template writes the opening tag itself, the text has only the closing one.

import type { ChatPart, TextPart } from '../../../runtime/model/parts.js';

const OPENINGS = ['<think>', '<thought>'];
const LONE_CLOSING = '</think>';

export interface ThoughtsAndText {
  readonly thoughts: string;
  readonly text: string;
  /** All that earlier chunks gave as text has turned out to be thoughts, and is in `thoughts`. */
  readonly takesBackText?: true;
}

/** How many characters at the end of `text` could be the start of the closing tag. */
function partialClosingLength(text: string, closingTag: string): number {
  const start = text.lastIndexOf('<');
  return start >= 0 && closingTag.startsWith(text.slice(start)) ? text.length - start : 0;
}

/** A line that opens or closes a fence, also in a quote or a list. */
const FENCE = /^[ \t>*+\-\d.)]*(`{3,}(?=[^`\n]*$)|~{3,})/gm;
const SENTENCE_END = /[\p{L}\p{M}\p{N}\p{Pe}\p{Pf}"'`$%][.!?。！？।؟]["”’)]?$/u;

/** Whether code is still open after these runs of marks. `closes` tells if a run ends the code that `opening` began. */
function isLeftOpen(runs: readonly string[], closes: (run: string, opening: string) => boolean): boolean {
  return !!runs.reduce((opening, run) => (!opening ? run : closes(run, opening) ? '' : opening), '');
}

function endsInCode(text: string, lastLine: string): boolean {
  const fences = [...text.matchAll(FENCE)].map((match) => match[1]!);
  return (
    /^( {4}|\t)/.test(lastLine) ||
    isLeftOpen(lastLine.match(/`+/g) ?? [], (run, opening) => run === opening) ||
    isLeftOpen(fences, (run, opening) => run.startsWith(opening))
  );
}

/**
 * Whether a closing tag after this text ends thoughts. It must start a line or follow a sentence directly. Anywhere else
 * the reply may be about the tag, and to hide a reply is worse than to show thoughts.
 */
function endsThoughts(before: string): boolean {
  const lastLine = before.slice(before.lastIndexOf('\n') + 1);
  const isInPlace = lastLine ? SENTENCE_END.test(lastLine.slice(-4)) : !/[:：]/.test(before.trimEnd().slice(-1));
  return isInPlace && !before.includes('<think') && !endsInCode(before, lastLine);
}

/** Splits one streamed text, however it is cut into chunks. An opening tag that does not open the text is text. */
export function createThoughtSplitter() {
  let place: 'start' | 'thoughts' | 'untagged' | 'after-thoughts' | 'text' = 'start';
  /** What cannot be told from the start of a tag yet. */
  let held = '';
  /** The white space that the text began with, which belongs to it unless a tag follows. */
  let space = '';
  let closingTag = '';
  /** The text that began with no tag, until its first closing tag. Its last characters are kept apart, to search only those again. */
  let untagged = '';
  let untaggedEnd = '';

  /** Gives the thoughts, and what follows them, if this chunk ends them. */
  function findLoneClosing(chunk: string): ThoughtsAndText | undefined {
    const searched = untaggedEnd + chunk;
    const found = searched.indexOf(LONE_CLOSING);
    untagged += chunk;
    untaggedEnd = searched.slice(-LONE_CLOSING.length);
    if (found < 0) return undefined;
    const thoughts = untagged.slice(0, untagged.length - searched.length + found);
    place = endsThoughts(thoughts) ? 'after-thoughts' : 'text';
    return place === 'text' ? undefined : { thoughts, text: searched.slice(found + LONE_CLOSING.length) };
  }

  function push(chunk: string): ThoughtsAndText {
    let rest = held + chunk;
    let thoughts = '';
    held = '';
    if (place === 'start') {
      const start = rest.trimStart();
      const opening = OPENINGS.find((tag) => start.startsWith(tag));
      space += rest.slice(0, rest.length - start.length);
      if (opening) [place, rest, closingTag] = ['thoughts', start.slice(opening.length), `</${opening.slice(1)}`];
      else if (OPENINGS.some((tag) => tag.startsWith(start))) [held, rest] = [start, ''];
      else [place, rest] = ['untagged', space + start];
    }
    const lone = place === 'untagged' && findLoneClosing(rest);
    if (lone) return { thoughts: lone.thoughts, text: push(lone.text).text, takesBackText: true };
    if (place === 'thoughts') {
      const closing = rest.indexOf(closingTag);
      thoughts = rest.slice(0, closing < 0 ? rest.length - partialClosingLength(rest, closingTag) : closing);
      if (closing < 0) [held, rest] = [rest.slice(thoughts.length), ''];
      else [place, rest] = ['after-thoughts', rest.slice(closing + closingTag.length)];
    }
    if (place === 'after-thoughts' && (rest = rest.trimStart())) place = 'text';
    return { thoughts, text: rest };
  }

  /** Gives what was held back, once the text is over. */
  function end(): ThoughtsAndText {
    const rest = place === 'start' ? space + held : held;
    held = space = '';
    return place === 'thoughts' ? { thoughts: rest, text: '' } : { thoughts: '', text: rest };
  }

  return { push, end };
}

/** Splits a text that is whole so far. While it is `streaming`, half a tag is held back. */
export function splitThoughts(whole: string, streaming = false): ThoughtsAndText {
  const splitter = createThoughtSplitter();
  const first = splitter.push(whole);
  const last = streaming ? { thoughts: '', text: '' } : splitter.end();
  return { thoughts: first.thoughts + last.thoughts, text: first.text + last.text };
}

export function withoutThoughts(whole: string): string {
  return splitThoughts(whole).text;
}

/** A reply's text, after the thoughts that open it as reasoning. */
export function replyTextParts(part: TextPart, streaming: boolean): ChatPart[] {
  const { thoughts, text } = splitThoughts(part.text, streaming);
  const id = part.id && `${part.id}:thoughts`;
  return [
    ...(thoughts ? [{ type: 'reasoning', id, text: thoughts, streaming: streaming && !text } as const] : []),
    ...(text ? [{ ...part, text }] : []),
  ];
}
