// Some servers put a model's private reasoning at the start of its text, between `<think>` and `</think>`. Google's tag is `<thought>`.

const OPENINGS = ['<think>', '<thought>'];

export interface ThoughtsAndText {
  readonly thoughts: string;
  readonly text: string;
}

/** How many characters at the end of `text` could be the start of the closing tag. */
function partialClosingLength(text: string, closingTag: string): number {
  const start = text.lastIndexOf('<');
  return start >= 0 && closingTag.startsWith(text.slice(start)) ? text.length - start : 0;
}

/** Splits one streamed text, however it is cut into chunks. A tag that does not open the text is text. */
export function createThoughtSplitter() {
  let place: 'start' | 'thoughts' | 'after-thoughts' | 'text' = 'start';
  /** What cannot be told from the start of a tag yet. */
  let held = '';
  /** The white space that the text began with, which belongs to it unless a tag follows. */
  let space = '';
  let closingTag = '';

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
      else [place, rest] = ['text', space + start];
    }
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

/** Splits a text that is whole, or whole so far. */
export function splitThoughts(whole: string): ThoughtsAndText {
  const splitter = createThoughtSplitter();
  const [first, last] = [splitter.push(whole), splitter.end()];
  return { thoughts: first.thoughts + last.thoughts, text: first.text + last.text };
}

export function withoutThoughts(whole: string): string {
  return splitThoughts(whole).text;
}
