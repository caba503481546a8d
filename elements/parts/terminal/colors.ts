import { muted, surface, text } from '../../shared/theme/tokens.js';
import { NAMED_COLORS, type TextStyle } from './text-style.js';

type Rgb = readonly number[];

/** The default surfaces, in light and in dark. */
const LIGHT = '#f3f3f4';
const DARK = '#2c2c2e';
/** A little over what WCAG asks of text, which leaves room for a theme's own surface. */
const MIN_CONTRAST = 4.8;
/** A program that picks one of these means the colour of text, and has guessed the terminal's background. */
const TEXT_COLORS = [NAMED_COLORS.black, NAMED_COLORS.white, NAMED_COLORS.brightWhite];

const LINES = { underline: 'underline', strikethrough: 'line-through', overline: 'overline' } as const;

const toRgb = (hex: string): Rgb => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

function luminance(color: Rgb): number {
  const [red, green, blue] = color.map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
}

function contrast(one: Rgb, other: Rgb): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The colour, moved towards black or white until it can be read on the background. */
function readable(color: string, background: string): string {
  const [start, behind] = [toRgb(color), toRgb(background)];
  const goal = contrast([0, 0, 0], behind) > contrast([255, 255, 255], behind) ? 0 : 255;
  let mixed = start;
  for (let step = 1; step <= 20 && contrast(mixed, behind) < MIN_CONTRAST; step++)
    mixed = start.map((value) => Math.round(value + ((goal - value) * step) / 20));
  return `rgb(${mixed.join()})`;
}

function colorsOf({ foreground, background, decorations }: TextStyle): string {
  const isReversed = decorations.includes('reverse');
  const [front, back] = isReversed ? [background, foreground] : [foreground, background];
  if (back) {
    const plain = luminance(toRgb(back)) > 0.18 ? '#000000' : '#ffffff';
    return `color:${readable(front ?? plain, back)};background:${back};`;
  }
  if (isReversed) return `color:${surface.cssText};background:${text.cssText};`;
  if (front && !TEXT_COLORS.includes(front))
    return `color:light-dark(${readable(front, LIGHT)},${readable(front, DARK)});`;
  return decorations.includes('dim') ? `color:${muted.cssText};` : '';
}

const known = new WeakMap<TextStyle, string>();

/** A style as CSS declarations. Text that a program asks to hide or to blink is drawn like any other. */
export function cssOf(style: TextStyle): string {
  if (known.has(style)) return known.get(style)!;
  const { decorations } = style;
  const lines = decorations.flatMap((name) => (name in LINES ? LINES[name as keyof typeof LINES] : []));
  const css =
    colorsOf(style) +
    (decorations.includes('bold') ? 'font-weight:600;' : '') +
    (decorations.includes('italic') ? 'font-style:italic;' : '') +
    (lines.length ? `text-decoration:${lines.join(' ')};` : '');
  known.set(style, css);
  return css;
}
