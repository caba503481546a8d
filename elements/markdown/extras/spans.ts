/** Text, with the class that colours it. */
export type Span = [text: string, style?: string];

/** Cuts source into tokens. `open` is a comment or string that has not ended with it. */
export type Tokenize = (source: string, language: string) => { tokens: Span[]; open: string };

export interface Highlighted {
  readonly spans: Span[];
  /** Enough of the start of a comment or string that is still open to open it again in the next piece. */
  readonly carry: string;
}

/**
 * Colours one piece of a code block, and joins neighbours of one style.
 * The text is taken from the code itself, so that no fault in a grammar can alter it.
 */
export function highlight(tokenize: Tokenize, code: string, language: string, carry: string): Highlighted {
  const { tokens, open } = tokenize(carry + code, language);
  const spans: Span[] = [];
  let end = -carry.length;
  for (const [text, style] of tokens) {
    const start = Math.max(0, end);
    end += text.length;
    if (end <= start) continue;
    const last = spans.at(-1);
    if (last && last[1] === style) last[0] += code.slice(start, end);
    else spans.push([code.slice(start, end), style]);
  }
  if (end < code.length) spans.push([code.slice(Math.max(0, end))]);
  const opening = /^[^\n]{0,40}/.exec(open)![0];
  return { spans, carry: open.includes('\n') ? `${opening}\n` : opening };
}
