import { PLAIN, type TextStyle } from './text-style.js';

export interface Span {
  readonly text: string;
  readonly style: TextStyle;
}

/** Half of a character, which is left when a cut falls inside it. */
const HALF_CHARACTER = /\p{Surrogate}/gu;

/** One row of a screen. A column is one UTF-16 unit. */
export class Row {
  spans: Span[] = [];
  length = 0;
  /** Rises with each change. */
  version = 0;
  /** The line is too long for one row, and goes on in the next. */
  isContinued = false;

  get text(): string {
    return this.spans.map(({ text }) => text).join('');
  }

  /** Writes over what is at `column`, or after the end. */
  write(column: number, text: string, style: TextStyle): void {
    const after = column + text.length < this.length ? this.slice(column + text.length, this.length) : [];
    if (column < this.length) this.cut(column);
    this.append(' '.repeat(column - this.length), PLAIN);
    this.append(text, style);
    for (const span of after) this.append(span.text, span.style);
  }

  /** Erases from `column` to the end. */
  cut(column: number): void {
    if (column >= this.length) return;
    this.spans = this.slice(0, column);
    this.length = column;
    this.isContinued = false;
    this.version++;
  }

  private append(text: string, style: TextStyle): void {
    if (!text) return;
    const joined = this.spans.at(-1)?.style === style ? this.spans.pop()!.text + text : text;
    this.spans.push({ text: joined, style });
    this.length += text.length;
    this.version++;
  }

  private slice(from: number, to: number): Span[] {
    const spans: Span[] = [];
    let start = 0;
    for (const span of this.spans) {
      if (start >= to) break;
      const text = span.text.slice(Math.max(0, from - start), to - start);
      if (text.length === span.text.length) spans.push(span);
      else if (text) spans.push({ text: text.replace(HALF_CHARACTER, ' '), style: span.style });
      start += span.text.length;
    }
    return spans;
  }
}
