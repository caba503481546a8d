import type { MarkedToken, Token, Tokens } from 'marked';
import { lexBlocks, TooComplex } from './lexer.js';
import { splitPieces } from './pieces.js';

const MAX_COLUMNS = 100;

/** A place in the text where the host's content is drawn, through the slot of that name. */
export interface MarkdownAnchor {
  /** In UTF-16 code units. */
  readonly offset: number;
  readonly slot: string;
}

type Container = 'root' | 'blockquote' | 'list' | 'list_item' | 'table' | 'row' | 'footnote';
/** These hold only pieces. */
type TextBlock = 'paragraph' | 'heading' | 'code' | 'math' | 'cell';

export interface Block {
  readonly kind: Container | TextBlock | 'piece' | 'hr' | 'def';
  /** Where its share of the source starts, with any markers before it on its line. */
  readonly start: number;
  children: Block[];
  readonly token?: Token;
  /** Of a piece. */
  readonly text: string;
  /** Where a piece's text starts in the source. */
  readonly textStart: number;
  /** Of a piece, with offsets into its text. */
  anchors?: MarkdownAnchor[];
  /** Of a list. */
  loose?: boolean;
  /** Set while more may be added: `line` when the last line is complete, `word` when it is not. */
  open?: 'line' | 'word';
}

export function makeBlock(kind: Block['kind'], start: number, children: Block[], token?: Token): Block {
  return { kind, start, children, token, text: '', textStart: start };
}

export const holdsText = (block: Block) => block.children[0]?.kind === 'piece';

function countLines(text: string): number {
  let count = 0;
  for (let index = text.indexOf('\n'); index >= 0; index = text.indexOf('\n', index + 1)) count++;
  return count;
}

export function firstLine(text: string): string {
  return text.split('\n', 1)[0]!;
}

/** Where text stands in its line of the source, which may also hold markers before it and `#` or spaces after it. */
export function columnOf(text: string, line: string): number {
  return Math.max(0, line.lastIndexOf(text));
}

/**
 * Parses source into blocks that know where they stand. marked gives no positions, but containers strip only the
 * starts of lines: counting line breaks finds the line, and the text is found again within it.
 */
export function parseBlocks(source: string, math: boolean): Block {
  const lines = source.split('\n');
  let offset = 0;
  const starts = lines.map((line) => (offset += line.length + 1) - line.length - 1);
  const startOf = (line: number) => starts[line] ?? source.length;

  function pieces(text: string, line: number, isCode = false): Block[] {
    let position = 0;
    return splitPieces(text, isCode).map((piece) => {
      const startsLine = !position || text[position - 1] === '\n';
      const textStart = startOf(line) + columnOf(firstLine(text.slice(position)), lines[line] ?? '');
      const start = startsLine ? startOf(line) : textStart;
      position += piece.length;
      line += countLines(piece);
      return { kind: 'piece', start, children: [], token: undefined, text: piece, textStart };
    });
  }

  function row(cells: Tokens.TableCell[], line: number): Block {
    let column = 0;
    const cell = ({ text }: Tokens.TableCell) => {
      const children = splitPieces(text, false).map((piece): Block => {
        const at = Math.max(column, lines[line]?.indexOf(piece, column) ?? 0);
        const start = startOf(line) + (column && at - 1);
        column = at + piece.length;
        return { kind: 'piece', start, children: [], token: undefined, text: piece, textStart: startOf(line) + at };
      });
      return makeBlock('cell', startOf(line), children);
    };
    // Short rows are padded only so far, or a wide header would multiply the cost of every later line.
    const filled = cells.findLastIndex(({ text }) => text) + 1;
    return makeBlock('row', startOf(line), cells.slice(0, filled + 12).map(cell));
  }

  function childrenOf(token: MarkedToken, line: number): Block[] {
    switch (token.type) {
      case 'list':
        return blocks(token.items, line);
      case 'table':
        if (token.header.length > MAX_COLUMNS) throw new TooComplex();
        return [row(token.header, line), ...token.rows.map((cells, index) => row(cells, line + 2 + index))];
      case 'code':
        return token.codeBlockStyle
          ? pieces(token.text.replace(/\n$/, ''), line, true)
          : pieces(token.text, line + 1, true);
      case 'hr':
      case 'def':
        return [];
      default: {
        const { type, tokens, text } = token as Tokens.Generic;
        if (/^(blockquote|list_item|footnote)$/.test(type)) return blocks(tokens!, line);
        // In a loose list, marked puts a task's box back into the text.
        const box = tokens?.[0]?.type === 'checkbox' ? tokens[0].raw : '';
        return pieces((text as string).slice(box.length), line);
      }
    }
  }

  function blocks(tokens: Token[], line: number): Block[] {
    const made: Block[] = [];
    for (const token of tokens) {
      if (token.type !== 'space' && token.type !== 'checkbox') {
        const kind = token.type === 'text' ? 'paragraph' : (token.type as Block['kind']);
        const block = makeBlock(kind, startOf(line), childrenOf(token as MarkedToken, line), token);
        if (kind === 'list') block.loose = (token as Tokens.List).loose;
        made.push(block);
      }
      line += countLines(token.raw);
    }
    return made;
  }

  return makeBlock('root', 0, blocks(lexBlocks(source, math), 0));
}

/** Calls `visit` on a block and on all within it, in reading order. */
export function walk(block: Block, visit: (block: Block) => void): void {
  visit(block);
  for (const child of block.children) walk(child, visit);
}
