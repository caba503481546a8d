// Rewrites what models write but Temml would drop or refuse.
import { readTextCommand, TEXT_COMMAND } from '../parse/text-commands.js';

/** A line that is a comment, or words after a `%` that stands apart. Any other `%` is a percent sign or a remainder. */
const COMMENT_OR_PERCENT = /\\[^]|^[ \t]*%.*|(?<=\s|\\\\)% *(?:a )?[a-z]{2}.*|%/gim;
const TEXT = /\\(?:text(?:bf|it|tt|rm)?|mbox)\{[^{}$]*\}/g;
const ARRAY_COLUMNS = /(?<=\\begin\{array\})\{(?:[^{}]|\{[^{}]*\})*\}/g;
const WIDE_CELL = /\\multicolumn\{([1-9])\}\{[^{}]*\}(\{(?:[^{}]|\{[^{}]*\})*\})/g;

/** Commands of LaTeX and its packages, and the nearest that Temml has. */
const COMMANDS = new Map([
  ['\\mathbbm', '\\mathbb'],
  ['\\mathds', '\\mathbb'],
  ['\\textdollar', '\\$'],
  ['\\micro', '\\mu'],
]);

function escapePercentSigns(tex: string): string {
  if (!tex.trim().includes('\n')) return tex.replace(/(?<!\\)%/g, '\\%');
  return tex.replace(COMMENT_OR_PERCENT, (match) => (match === '%' ? '\\%' : match));
}

const escapeText = (text: string) => text.replace(/(?<!\\)[_#&]/g, '\\$&').replace(/(?<!\\)\^/g, '\\textasciicircum{}');

/** Temml's arrays have no partial rules, wide cells or custom gaps. Each cell keeps its content and its column. */
function simplifyArrays(tex: string): string {
  return tex
    .replace(/\\(begin|end)\{tabular\}/g, '\\$1{array}')
    .replace(ARRAY_COLUMNS, (columns) => columns.replace(/@\{(?:\\[,;! ]|\\q?quad|\s)*\}/g, ''))
    .replace(/\\cline\{[\d-]+\}/g, '\\hline ')
    .replace(WIDE_CELL, (_, count: string, cell: string) => cell + '&'.repeat(Number(count) - 1));
}

/** Each comes out as `\text`, which is valid both in math and inside other text. */
function replaceTextCommands(tex: string): string {
  return tex.replace(new RegExp(TEXT_COMMAND, 'g'), (...match: string[]) => {
    const read = readTextCommand(match);
    if (!read) return match[0]!;
    const text = `\\text{${read.text.replaceAll('\xa0', ' ')}}`;
    return read.tag ? `\\text{\\({}${read.tag === 'sup' ? '^' : '_'}{${text}}\\)}` : text;
  });
}

export function repair(tex: string): string {
  return simplifyArrays(escapePercentSigns(replaceTextCommands(tex)))
    .replace(/\\(begin|end)\{eqnarray\*?\}/g, '\\$1{aligned}')
    .replace(/\\[a-z]+/gi, (command) => COMMANDS.get(command) ?? command)
    .replace(TEXT, escapeText)
    .replace(/(?<!\\)(?:#|\$(?=\d[^$]*$)(?<!\$[^]*\$))/g, '\\$&');
}

/** For lines that are aligned with `&` and lack their environment. Any other `&` outside one is the character. */
export function asAligned(tex: string): string {
  if (tex.includes('\\begin')) return tex;
  return /&\s*=|\\\\/.test(tex) ? `\\begin{aligned}${tex}\\end{aligned}` : tex.replace(/(?<!\\)&/g, '\\&');
}
