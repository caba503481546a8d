// Some servers put a model's private reasoning at the start of its text, between `<think>` and `</think>`.

const OPENING = '<think>';
const CLOSING = '</think>';

export interface ThoughtsAndText {
  readonly thoughts: string;
  readonly text: string;
}

/** How many characters at the end of `text` could be the start of the closing tag. */
function partialClosingLength(text: string): number {
  const start = text.lastIndexOf('<');
  return start >= 0 && CLOSING.startsWith(text.slice(start)) ? text.length - start : 0;
}

/** Splits one streamed text, however it is cut into chunks. A tag that does not open the text is text. */
export function createThoughtSplitter() {
  let place: 'start' | 'thoughts' | 'after-thoughts' | 'text' = 'start';
  /** What cannot be told from the start of a tag yet. */
  let held = '';

  function push(chunk: string): ThoughtsAndText {
    let rest = held + chunk;
    let thoughts = '';
    held = '';
    if (place === 'start') {
      const start = rest.trimStart();
      if (start.startsWith(OPENING)) [place, rest] = ['thoughts', start.slice(OPENING.length)];
      else if (OPENING.startsWith(start)) [held, rest] = [rest, ''];
      else place = 'text';
    }
    if (place === 'thoughts') {
      const closing = rest.indexOf(CLOSING);
      thoughts = rest.slice(0, closing < 0 ? rest.length - partialClosingLength(rest) : closing);
      if (closing < 0) [held, rest] = [rest.slice(thoughts.length), ''];
      else [place, rest] = ['after-thoughts', rest.slice(closing + CLOSING.length)];
    }
    if (place === 'after-thoughts' && (rest = rest.trimStart())) place = 'text';
    return { thoughts, text: rest };
  }

  /** Gives what was held back, once the text is over. */
  function end(): ThoughtsAndText {
    const rest = held;
    held = '';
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
