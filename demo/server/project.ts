// The made-up project that the coding tools work on.

export const SOURCE_PATH = 'src/total.ts';
export const TEST_PATH = 'test/total.test.ts';

export const FIX = {
  path: SOURCE_PATH,
  old_string: 'sum(prices.map((price) => Math.floor(price * rate)))',
  new_string: 'Math.round(sum(prices) * rate)',
};

const TESTS = `test('adds up the lines', () => expect(total([250, 100])).toBe(350));
test('is 0 for an empty cart', () => expect(total([])).toBe(0));
test('applies a discount', () => expect(total([995, 995], 0.9)).toBe(1791));
`;

export function filesOf(isFixed: boolean): Map<string, string> {
  const source = `import { sum } from './sum';

export const total = (prices: number[], rate = 1) =>
  ${isFixed ? FIX.new_string : FIX.old_string};
`;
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
