import { deepEqual } from '../../runtime/equal.js';
import { ChatRuntimeError, type ChatRuntimeErrorCode } from '../../runtime/error.js';

/** An adapter broke the contract. */
export class ConformanceError extends Error {
  override readonly name = 'ConformanceError';
}

export function check(condition: unknown, expectation: string): asserts condition {
  if (!condition) throw new ConformanceError(`Expected ${expectation}.`);
}

export function checkEqual(actual: unknown, expected: unknown, subject: string): void {
  check(deepEqual(actual, expected), `${subject} to be ${JSON.stringify(expected)}, not ${JSON.stringify(actual)}`);
}

export async function checkRefused(
  command: Promise<void>,
  codes: readonly ChatRuntimeErrorCode[],
  subject: string,
): Promise<void> {
  const outcome = await command.then(
    () => 'accepted',
    (error: unknown) => (error instanceof ChatRuntimeError ? error.code : String(error)),
  );
  check(
    codes.some((code) => code === outcome),
    `${subject} to be refused as ${codes.join(' or ')}, but it was: ${outcome}`,
  );
}

export function mentions(value: unknown, words: string): boolean {
  return JSON.stringify(value)?.includes(words) ?? false;
}
