import { createAnsiSequenceParser, createColorPalette, type DecorationType } from 'ansi-sequence-parser';

/** How text is drawn. Colours are `#rrggbb`. */
export interface TextStyle {
  readonly foreground?: string;
  readonly background?: string;
  readonly decorations: readonly DecorationType[];
}

export const PLAIN: TextStyle = { decorations: [] };

export const NAMED_COLORS = {
  black: '#1b1b1d',
  red: '#e0342b',
  green: '#1fa34f',
  yellow: '#d9a20b',
  blue: '#2f74f0',
  magenta: '#b94fd6',
  cyan: '#14a3b8',
  white: '#dcdce0',
  brightBlack: '#77777d',
  brightRed: '#ff5c52',
  brightGreen: '#3ed474',
  brightYellow: '#f5cf3d',
  brightBlue: '#639cff',
  brightMagenta: '#dd7df5',
  brightCyan: '#3fd2e6',
  brightWhite: '#ffffff',
};

const palette = createColorPalette(NAMED_COLORS);

/** One code with its arguments. An empty one means 0. */
const CODE = /;([345]8;5;\d*|[345]8;2;\d*;\d*;\d*|[^;]*)/g;

/** Spells a code as the parser takes it: with semicolons, and with no code for the shape or colour of an underline. */
function plainCode(code: string): string {
  if (code.startsWith('4:')) return code === '4:0' ? '24' : '4';
  if (code.startsWith('58')) return '';
  return code.replace(/^(\d8:2):\d*(:\d+:\d+:\d+)$/, '$1$2').replaceAll(':', ';') || '0';
}

/** Makes the function that gives the style after each `ESC[…m`, from its parameters. Equal styles are one object. */
export function createStyleReader(): (parameters: string) => TextStyle {
  const parser = createAnsiSequenceParser();
  const known = new Map([['||', PLAIN]]);
  return (parameters) => {
    // The parser applies a sequence's resets before its other codes, so each code goes in a sequence of its own.
    const sequences = `;${parameters}`.replace(CODE, (_, code: string) => `\x1b[${plainCode(code)}m`);
    const token = parser.parse(`${sequences}x`)[0]!;
    const foreground = token.foreground ? palette.value(token.foreground) : undefined;
    const background = token.background ? palette.value(token.background) : undefined;
    const decorations = [...token.decorations];
    const key = `${foreground ?? ''}|${background ?? ''}|${decorations.join()}`;
    if (!known.has(key)) known.set(key, { foreground, background, decorations });
    return known.get(key)!;
  };
}
