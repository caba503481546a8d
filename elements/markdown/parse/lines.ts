// How a line starts a block. Paragraphs, lists, tables and the end of a stream all read lines by these patterns.

export const BULLET = '[-*+]';
export const NUMBER = String.raw`\d{1,9}[.)]`;
export const FOOTNOTE_LABEL = String.raw`\^[^\s[\]]{1,99}`;
/** A line of tildes that is indented like code is part of a traceback, and no fence. */
export const FENCE_OPENER = String.raw`(?:[ \t]*\`{3,}(?=[^\`\n]*(?:\n|$))| {0,3}~{3,})`;
export const HEADING_MARKER = String.raw` {0,3}#{1,6}(?:\s|$)`;
export const DETAILS_OPENER = String.raw`<details(?: open)?>`;
/** A definition such as `[1]: https://example.com`, which models write right under a line such as "Sources:". */
export const NUMBERED_SOURCE = String.raw` {0,3}\[\d{1,3}\]: *https?:\S+ *(?:\n|$)`;
/** What a delimiter row is made of. Models also write long dashes, equals signs and plus signs there. */
export const DELIMITER_CHARACTER = String.raw`[-–—=+|: \t]`;
/** Indented YAML or an indented diff, whose dashes are no bullets. */
const INDENTED_DATA = String.raw`(?: {4}|\t)[ \t]*- (?:[a-z_][\w-]*:(?:\s|$)|[^\n]*\n[ \t]*\+ )`;
const RULE_LINE = String.raw` {0,3}(?:(?:-[ \t]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n|$)`;

/** Makes a test of whether any of the patterns matches at a position. */
export function matcherOf(...patterns: string[]): (source: string, position?: number) => boolean {
  const pattern = new RegExp(patterns.join('|'), 'iy');
  return (source, position = 0) => {
    pattern.lastIndex = position;
    return pattern.test(source);
  };
}

const BLOCK_STARTS = [
  RULE_LINE,
  HEADING_MARKER,
  FENCE_OPENER,
  ' {0,3}>',
  String.raw` {0,3}\[${FOOTNOTE_LABEL}\]:`,
  NUMBERED_SOURCE,
  String.raw`[ \t]*${DETAILS_OPENER}`,
  String.raw`(?!${INDENTED_DATA})[ \t]*(?:${BULLET}|1[.)])[ \t]+\S`,
];

/** Whether the line is blank or starts a block, and so ends a paragraph or a table. */
export const endsText = matcherOf(String.raw`[ \t]*(?:\n|$)`, ...BLOCK_STARTS);
export const isItem = matcherOf(String.raw`[ \t]*(?:${BULLET}|${NUMBER})[ \t]`);
export const isRule = matcherOf(RULE_LINE);
export const isHeading = matcherOf(HEADING_MARKER);
export const isUnderline = matcherOf(String.raw` {0,3}(?:=+|-+)[ \t]*(?:\n|$)`);
export const isIndentedData = matcherOf(INDENTED_DATA);

/** The index of the next line break, or the length of the source. */
export function lineEnd(source: string, position: number): number {
  const end = source.indexOf('\n', position);
  return end < 0 ? source.length : end;
}

/** The rest of the line from a position. */
export const lineAt = (source: string, position = 0) => source.slice(position, lineEnd(source, position));

export const marginOf = (line: string) => /^[ \t]*/.exec(line)![0];

/** The column at which text ends, with a tab stop every four columns. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += character === '\t' ? 4 - (width % 4) : 1;
  return width;
}

export function countLines(text: string): number {
  let count = 0;
  for (let index = text.indexOf('\n'); index >= 0; index = text.indexOf('\n', index + 1)) count++;
  return count;
}

export const normalize = (text: string) => text.replace(/\r\n?/g, '\n').replaceAll('\0', '\ufffd');

/** `index`, moved past the rest of a character that it would split. */
export function wholeCharacter(text: string, index: number): number {
  return text.codePointAt(index - 1)! > 0xffff ? index + 1 : index;
}
