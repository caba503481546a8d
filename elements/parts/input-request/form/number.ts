/** Arabic-Indic and Persian digits each run from a code point that is a multiple of 16. */
const EASTERN_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;
const GROUPED_BY_COMMAS = /^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Text with full-width and eastern digits as ASCII ones. */
export function plainDigits(text: string): string {
  return text.normalize('NFKC').replace(EASTERN_DIGIT, (digit) => String(digit.charCodeAt(0) % 16));
}

/** Reads a number as people type it in `lang`. Gives `undefined` for anything else, and for one too large to hold exactly. */
export function parseNumber(typed: string, lang: string): number | undefined {
  const text = plainDigits(typed)
    .replace(/[\s'’٬](?=\d{3}(?!\d))|\p{Cf}/gu, '')
    .replace('٫', '.')
    .replace('−', '-')
    .trim();
  // Only the language can tell whether 1,500 is one and a half.
  const hasDecimalComma = (1.5).toLocaleString(lang).includes(',');
  const [grouped, separator] = hasDecimalComma ? [GROUPED_BY_POINTS, '.'] : [GROUPED_BY_COMMAS, ','];
  const plain = (grouped.test(text) ? text.replaceAll(separator, '') : text).replace(',', '.');
  return DECIMAL.test(plain) && Math.abs(Number(plain)) <= Number.MAX_SAFE_INTEGER ? Number(plain) : undefined;
}
