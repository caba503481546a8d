import { SEQUENCE, UNFINISHED } from '../value/escapes.js';
import { Row } from './row.js';
import { createStyleReader, PLAIN } from './text-style.js';

/** A longer line goes on in the next row, as in a terminal this wide. It bounds the cost of any one change. */
export const COLUMNS = 500;
/** No real sequence has longer parameters. The text of a title or an image is longer, and is dropped anyway. */
const MAX_SEQUENCE = 256;

const TOKEN = new RegExp(`${SEQUENCE.source}|[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]`, 'g');
/** What the next chunk may complete: a sequence, with perhaps half of its terminator, or half of a character. */
const OPEN_END = new RegExp(`(?:(?:${UNFINISHED.source})\\x1b?|[\\ud800-\\udbff])$`);
const COMMAND = /^(?:\x1b\[|\x9b)([\d;:]*)([A-Za-z])$/;

/** What a terminal would hold after the output written so far. It has no height, so nothing scrolls out of it. */
export class Screen {
  readonly rows = [new Row()];

  private row = 0;
  private column = 0;
  private style = PLAIN;
  /** The first row of the area that a full-screen program draws in, once one has. */
  private top?: number;
  private saved?: readonly [row: number, column: number];
  private heldBack = '';
  private readonly readStyle = createStyleReader();

  /** All of the text, with no escape sequence. */
  get text(): string {
    return this.rows.map((row, index) => row.text + this.endOf(index)).join('');
  }

  /** What follows a row: a line break, or nothing. */
  endOf(index: number): string {
    return this.rows[index]!.isContinued || index === this.rows.length - 1 ? '' : '\n';
  }

  /** A chunk may end anywhere, also inside a sequence. */
  write(chunk: string): void {
    // A slice keeps the whole of its string alive. Without a copy, the rows would hold every earlier version of a growing output.
    const lines = structuredClone(this.heldBack + chunk).split('\n');
    const last = lines.pop()!;
    for (const line of lines) {
      this.writeLine(line);
      this.nextRow();
    }
    const open = OPEN_END.exec(last)?.[0] ?? '';
    this.heldBack = open.length > MAX_SEQUENCE ? open.slice(0, MAX_SEQUENCE) + open.at(-1)! : open;
    this.writeLine(last.slice(0, last.length - open.length));
  }

  private writeLine(line: string): void {
    let done = 0;
    TOKEN.lastIndex = 0;
    for (let token; (token = TOKEN.exec(line)); done = TOKEN.lastIndex) {
      this.print(line.slice(done, token.index));
      this.control(token[0]);
    }
    this.print(line.slice(done));
  }

  private print(text: string): void {
    for (let done = 0; done < text.length;) {
      if (this.column >= COLUMNS) {
        const full = this.rows[this.row]!;
        full.isContinued = true;
        full.version++;
        this.nextRow();
      }
      let end = done + COLUMNS - this.column;
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      const piece = text.slice(done, end);
      this.rows[this.row]!.write(this.column, piece, this.style);
      this.column += piece.length;
      done = end;
    }
  }

  private nextRow(): void {
    this.column = 0;
    this.rows[++this.row] ??= new Row();
  }

  private moveTo(row: number, column: number): void {
    this.row = Math.max(this.top ?? 0, Math.min(row, this.rows.length - 1));
    this.column = Math.max(0, Math.min(column, COLUMNS - 1));
  }

  private control(token: string): void {
    if (token === '\r') this.column = 0;
    else if (token === '\b') this.column = Math.max(0, this.column - 1);
    else if (token === '\x1b7') this.command('s', '');
    else if (token === '\x1b8') this.command('u', '');
    else if (token === '\x1bM') this.command('A', '');
    else if (token === '\x1bc') this.startScreen();
    else if (token.length <= MAX_SEQUENCE) {
      const [, parameters, name] = COMMAND.exec(token) ?? [];
      if (name === 'm') this.style = this.readStyle(parameters!);
      else if (name) this.command(name, parameters!);
    }
  }

  private command(name: string, parameters: string): void {
    const { row, column } = this;
    const [first = 0, second = 0] = parameters.split(';').map((number) => parseInt(number) || 0);
    const count = first || 1;
    if (name === 'A') this.moveTo(row - count, column);
    else if (name === 'B') this.moveTo(row + count, column);
    else if (name === 'C') this.moveTo(row, column + count);
    else if (name === 'D') this.moveTo(row, column - count);
    else if (name === 'E') this.moveTo(row + count, 0);
    else if (name === 'F') this.moveTo(row - count, 0);
    else if (name === 'G') this.moveTo(row, count - 1);
    else if (name === 'H' || name === 'f') this.moveOnScreen(count - 1, second - 1);
    else if (name === 'J') this.eraseScreen(first);
    else if (name === 'K') this.eraseLine(first);
    else if (name === 's') this.saved = [row, column];
    else if (name === 'u' && this.saved) this.moveTo(...this.saved);
  }

  private eraseLine(mode: number): void {
    const row = this.rows[this.row]!;
    if (mode === 1 && this.column + 1 < row.length) row.write(0, ' '.repeat(this.column + 1), PLAIN);
    else row.cut(mode ? 0 : this.column);
  }

  private eraseScreen(mode: number): void {
    if (mode === 2) this.startScreen();
    if (mode) return;
    this.eraseLine(0);
    this.rows.length = this.row + 1;
  }

  /** Clearing starts a new area below, so that earlier output is kept, as in a terminal's scrollback. */
  private startScreen(): number {
    if (this.rows.at(-1)!.length) this.rows.push(new Row());
    this.top = this.rows.length - 1;
    this.moveTo(this.top, 0);
    return this.top;
  }

  private moveOnScreen(row: number, column: number): void {
    const target = (this.top ?? this.startScreen()) + row;
    // A jump far below the text adds one row, so that a short sequence cannot make many.
    if (target >= this.rows.length) this.rows.push(new Row());
    this.moveTo(target, column);
  }
}
