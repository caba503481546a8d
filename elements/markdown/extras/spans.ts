/** Text, with the class that colours it. */
export type Span = [text: string, style?: string];

export interface Highlighted {
  readonly spans: Span[];
  /** The start of a comment or string that is still open at the end, to be given with the next piece. */
  readonly carry: string;
}

/**
 * Cuts `code` as a highlighter cut `carry + code` into `tokens`, and joins neighbours of one style.
 * The text is taken from the code itself, so that no fault in a grammar can alter it.
 */
export function spansOf(code: string, carry: string, tokens: readonly Span[]): Span[] {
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
  return spans;
}

/** Enough of the start of a comment or string to open it again. */
export function openingOf(text: string): string {
  const opening = /^[^\n]{0,40}/.exec(text)![0];
  return text.includes('\n') ? `${opening}\n` : opening;
}
