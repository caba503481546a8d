// Reads fields that a server may leave out, or fill with something else.

import { isRecord } from '../../../runtime/equal.js';
import { parseJson } from '../../../runtime/json.js';

export const asText = (value: unknown) => (typeof value === 'string' ? value : undefined);

export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const asRecords = (value: unknown) => asList(value).filter(isRecord);

/** A call's arguments. Broken JSON stays the text that it is, which no tool is run with. */
export function parseArguments(text: unknown): unknown {
  if (typeof text !== 'string') return text ?? {};
  return text.trim() ? parseJson(text, text) : {};
}
