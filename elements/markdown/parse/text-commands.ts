// LaTeX's commands for references, raised text and units, which models write both in formulas and in prose.

const ARGUMENT = String.raw`\{((?:[^{}\n]|\{[^{}\n]{0,20}\}){1,80})\}`;
/** Its groups are a name with its argument, or a quantity's number and unit. */
export const TEXT_COMMAND = String.raw`\\(?:(eqref|textsu(?:per|b)script|si|num)${ARGUMENT}|(?:SI|qty)${ARGUMENT}${ARGUMENT})`;

const SYMBOLS = new Map(
  `pico:p nano:n micro:µ milli:m centi:c deci:d hecto:h kilo:k mega:M giga:G tera:T meter:m metre:m gram:g kilogram:kg
  second:s minute:min hour:h day:d ampere:A kelvin:K mole:mol candela:cd hertz:Hz newton:N pascal:Pa joule:J watt:W
  coulomb:C volt:V farad:F ohm:Ω Omega:Ω mu:µ siemens:S tesla:T henry:H liter:L litre:L bar:bar electronvolt:eV
  decibel:dB radian:rad degree:° celsius:°C degreeCelsius:°C percent:% %:% per:/ cdot:· squared:² cubed:³`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);
const PREFIX = /^(?:pico|nano|micro|milli|centi|deci|hecto|kilo|mega|giga|tera|mu)$/;
const JOINER = /^(?:per|cdot)$/;
const POWER = /^(?:squared|cubed)$/;

const raise = (power: string) => power.replace(/[-\d]/g, (sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(sign)] ?? '⁻');

/** A unit in symbols. A command that has none stays as it is. */
function writeUnit(unit: string): string {
  let followsUnit = false;
  return unit
    .replace(/\\([a-z]+|%) */gi, (command, name: string) => {
      const gap = followsUnit && !JOINER.test(name) && !POWER.test(name) ? '·' : '';
      followsUnit = !PREFIX.test(name) && !JOINER.test(name);
      return gap + (SYMBOLS.get(name) ?? command);
    })
    .replace(/\^(?:\{(-?\d+)\}|(-?\d+))/g, (_, braced?: string, bare?: string) => raise(braced ?? bare!))
    .replace(/[.~]/g, '·');
}

const writeNumber = (number: string) =>
  number.replace(/(?<=\d)e\+?(-?\d+)$/i, (_, power: string) => `×10${raise(power)}`);

export interface CommandText {
  readonly text: string;
  readonly tag?: 'sup' | 'sub';
}

/** What a match of `TEXT_COMMAND` reads as, or nothing if TeX would be left in it. */
export function readTextCommand([, name, argument = '', number, unit = '']: readonly (string | undefined)[]):
  CommandText | undefined {
  let text = argument;
  if (number) text = `${writeNumber(number)}\xa0${writeUnit(unit)}`;
  // Equations have no numbers to look up, so a reference shows its label.
  else if (name === 'eqref') text = `(${argument})`;
  else if (name === 'si') text = writeUnit(argument);
  else if (name === 'num') text = writeNumber(argument);
  if (/[\\{}$^]/.test(text)) return undefined;
  return { text, tag: name === 'textsuperscript' ? 'sup' : name === 'textsubscript' ? 'sub' : undefined };
}
