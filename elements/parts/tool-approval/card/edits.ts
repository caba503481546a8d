// Turns arguments into the text of a field, and what the reader typed back into arguments.

import { deepEqual, isPlain } from '../../../../runtime/equal.js';
import type { EditedArguments, ToolPart } from '../../../../runtime/model/parts.js';

/** The text of each field that the reader has typed in, by the argument's name. */
export type Drafts = ReadonlyMap<string, string>;

export interface ArgumentField {
  readonly name: string;
  /** The model's value. */
  readonly asked: unknown;
  /** The value with the reader's last edit. */
  readonly value: unknown;
  readonly text: string;
}

const ownValue = (record: EditedArguments, name: string) => (Object.hasOwn(record, name) ? record[name] : undefined);

export function editableNames({ input, approval }: ToolPart): readonly string[] {
  const hasNames = input === undefined || (isPlain(input) && !Array.isArray(input));
  return hasNames ? [...new Set(approval?.editable)] : [];
}

/** A string is edited as it is, and any other value as JSON. A value that JSON cannot hold gets no field. */
export function fieldsOf(tool: ToolPart, edits: EditedArguments = {}): ArgumentField[] {
  return editableNames(tool).flatMap((name) => {
    const asked = ownValue((tool.input ?? {}) as EditedArguments, name);
    const value = Object.hasOwn(edits, name) ? edits[name] : asked;
    try {
      const text = typeof asked === 'string' ? String(value) : (JSON.stringify(value, null, 2) ?? '');
      return { name, asked, value, text };
    } catch {
      return [];
    }
  });
}

/** A number such as 1e999 parses, and would then be sent as `null`. */
function refuseInfinite(_name: string, value: unknown): unknown {
  if (value === Infinity || value === -Infinity) throw new RangeError('The number is too large.');
  return value;
}

/** Throws if the text is not the JSON that the field needs. */
function valueOf({ asked, value, text }: ArgumentField, draft: string | undefined): unknown {
  // A text area reports every line break as a line feed.
  if (draft === undefined || draft === text.replace(/\r\n?/g, '\n')) return value;
  if (typeof asked === 'string') return draft;
  return asked === undefined && !draft.trim() ? undefined : JSON.parse(draft, refuseInfinite);
}

/** The values that differ from the model's, and the names of the fields that cannot be read. */
export function readDrafts(fields: readonly ArgumentField[], drafts: Drafts) {
  const invalid: string[] = [];
  const changed = fields.flatMap((field): [string, unknown][] => {
    try {
      const value = valueOf(field, drafts.get(field.name));
      return deepEqual(value, field.asked) ? [] : [[field.name, value]];
    } catch {
      invalid.push(field.name);
      return [];
    }
  });
  return { edits: changed.length ? Object.fromEntries(changed) : undefined, invalid };
}
