// The made-up project that the coding tools work on.

export const SOURCE_PATH = 'src/total.ts';
export const TEST_PATH = 'test/total.test.ts';

export const FIX = {
  path: SOURCE_PATH,
  old_string: `export function total(lines: Line[], discount = 0) {
  const prices = lines.map(({ cents }) => Math.floor(cents * (1 - discount)));
  return sum(prices);
}`,
  new_string: `export function total(lines: Line[], discount = 0) {
  const prices = lines.map(({ cents }) => cents);
  return Math.round(sum(prices) * (1 - discount));
}`,
};

const TESTS = `test('adds up the lines', () => expect(total([{ cents: 250 }, { cents: 100 }])).toBe(350));
test('is 0 for an empty cart', () => expect(total([])).toBe(0));
test('applies a discount', () => expect(total([{ cents: 995 }, { cents: 995 }], 0.1)).toBe(1791));
`;

export function filesOf(isFixed: boolean): Map<string, string> {
  const source = `import { sum, type Line } from './cart';\n\n${isFixed ? FIX.new_string : FIX.old_string}\n`;
  return new Map([
    [SOURCE_PATH, source],
    [TEST_PATH, TESTS],
  ]);
}

const colour = (code: number) => (text: string) => `\x1b[${code}m${text}\x1b[0m`;
const [bold, dim, red, green, cyan] = [1, 2, 31, 32, 36].map(colour);

/** The lines that a test runner would print. */
export function testOutput(isFixed: boolean): string[] {
  const passed = (name: string) => `  ${green('✓')} ${name} ${dim('1 ms')}`;
  const failed = [`  ${red('✗ applies a discount')}`, `    expected ${green('1791')}, received ${red('1790')}`];
  return [
    `${cyan('RUN')} ${TEST_PATH}`,
    passed('adds up the lines'),
    passed('is 0 for an empty cart'),
    ...(isFixed ? [passed('applies a discount')] : failed),
    '',
    `${bold('Tests')} ${isFixed ? green('3 passed') : `${red('1 failed')}, ${green('2 passed')}`}`,
  ];
}
