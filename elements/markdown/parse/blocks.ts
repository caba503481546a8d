import type { Token, Tokens } from 'marked';
import type { DetailsToken } from './details.js';
import type { FenceToken } from './fences.js';
import { lexBlocks } from './lexer.js';
import type { WorkMeter } from './limits.js';
import { countLines, lineAt } from './lines.js';
import type { ListToken } from './lists.js';
import type { Rules } from './rules.js';
import type { TableToken } from './tables.js';

export type AlertKind = 'note' | 'tip' | 'important' | 'warning' | 'caution';

/** A place in the text where the host's content is drawn, through the slot of that name. */
export interface MarkdownAnchor {
  /** In UTF-16 code units. */
  readonly offset: number;
  readonly slot: string;
}

type Container = 'root' | 'blockquote' | 'list' | 'list_item' | 'table' | 'row' | 'footnote' | 'details';
/** These hold only pieces. */
type TextBlock = 'paragraph' | 'heading' | 'code' | 'cell' | 'summary';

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
  /** Of a quote that is one of GitHub's alerts. */
  alert?: AlertKind;
  /** Whether it starts on the line where the block before it ends. */
  sharesLine?: boolean;
  /** Set while more may be added: `line` when the last line is complete, `word` when it is not. */
  open?: 'line' | 'word';
}

export function makeBlock(kind: Block['kind'], start: number, children: Block[], token?: Token): Block {
  return { kind, start, children, token, text: '', textStart: start };
}

export const holdsText = (block: Block) => block.children[0]?.kind === 'piece';

/** Where text stands in its line of the source, which may also hold markers before it and `#` or spaces after it. */
export function columnOf(text: string, line: string): number {
  return Math.max(0, line.lastIndexOf(text));
}

/**
 * Parses source into blocks that know where they stand. marked gives no positions, but containers strip only the
 * starts of lines: counting line breaks finds the line, and the text is found again within it.
 */
export function parseBlocks(source: string, rules: Rules, meter: WorkMeter): Block {
  const lines = source.split('\n');
  const { splitPieces = (text: string) => [text] } = rules;
  let offset = 0;
  const starts = lines.map((line) => (offset += line.length + 1) - line.length - 1);
  const startOf = (line: number) => starts[line] ?? source.length;

  function pieces(text: string, line: number, isCode = false): Block[] {
    let position = 0;
    return splitPieces(text, isCode).map((piece) => {
      const startsLine = !position || text[position - 1] === '\n';
      const textStart = startOf(line) + columnOf(lineAt(text, position), lines[line] ?? '');
      const start = startsLine ? startOf(line) : textStart;
      position += piece.length;
      line += countLines(piece);
      return { kind: 'piece', start, children: [], token: undefined, text: piece, textStart };
    });
  }

  function row(cells: string[], line: number, firstLine: number): Block {
    let column = 0;
    const cell = (text: string) => {
      const children = splitPieces(text, false).map((piece): Block => {
        const at = Math.max(column, lines[line]?.indexOf(piece, column) ?? 0);
        const start = startOf(line) + (column && at - 1);
        column = at + piece.length;
        return { kind: 'piece', start, children: [], token: undefined, text: piece, textStart: startOf(line) + at };
      });
      return makeBlock('cell', startOf(line), children);
    };
    return makeBlock('row', startOf(firstLine), cells.map(cell));
  }

  function childrenOf(token: Tokens.Generic, line: number): Block[] {
    switch (token.type) {
      case 'list':
        return blocks((token as ListToken).items, line);
      case 'table':
        return (token as TableToken).rows.map(([cells, own, first]) => row(cells, line + own, line + first));
      case 'code': {
        const { codeBlockStyle, text, startsOnOpener } = token as FenceToken;
        return codeBlockStyle
          ? pieces(text.replace(/\n$/, ''), line, true)
          : pieces(text, startsOnOpener ? line : line + 1, true);
      }
      case 'details': {
        const { head, summary, tokens } = token as DetailsToken;
        const title = pieces(summary.trim(), line + countLines(head.slice(0, head.lastIndexOf(summary.trim()))));
        return [makeBlock('summary', startOf(line), title), ...blocks(tokens, line + countLines(head))];
      }
      case 'blockquote':
      case 'list_item':
      case 'footnote':
        return blocks(token.tokens!, line);
      case 'hr':
      case 'def':
        return [];
      default:
        return pieces(token.text as string, line);
    }
  }

  /** Takes the marker of an alert out of the quote's first paragraph. */
  function markAlert(quote: Block, line: number): void {
    const first = quote.children[0];
    const text = first?.kind === 'paragraph' ? (first.token as Tokens.Paragraph).text : '';
    const [marker, kind] = rules.alertMarker?.exec(text) ?? [];
    if (!marker) return;
    quote.alert = kind!.toLowerCase() as AlertKind;
    first!.children = pieces(text.slice(marker.length), line + countLines(marker));
  }

  function blocks(tokens: readonly Tokens.Generic[], line: number): Block[] {
    const made: Block[] = [];
    let sharesLine = false;
    for (const token of tokens) {
      const lineCount = countLines(token.raw);
      if (token.type !== 'space') {
        const block = makeBlock(token.type as Block['kind'], startOf(line), childrenOf(token, line), token);
        if (block.kind === 'list') block.loose = (token as ListToken).loose;
        if (block.kind === 'blockquote') markAlert(block, line);
        if (sharesLine) block.sharesLine = true;
        made.push(block);
      }
      sharesLine = /details|paragraph/.test(token.type) && !token.raw.endsWith('\n');
      line += lineCount;
    }
    return made;
  }

  return makeBlock('root', 0, blocks(lexBlocks(source, rules, meter), 0));
}

/** Calls `visit` on a block and on all within it, in reading order. */
export function walk(block: Block, visit: (block: Block) => void): void {
  visit(block);
  for (const child of block.children) walk(child, visit);
}
