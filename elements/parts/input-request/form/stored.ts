import type { InputField, InputRequestPart } from '../../../../runtime/model/parts.js';
import { namesSecret } from '../../../shared/stored/secrets.js';
import { fieldsOf, type Entry } from './answer.js';

/** What the reader has put in each field, by `keyOf`. */
export type Entries = Readonly<Record<string, Entry>>;

export const keyOf = ({ name, type }: InputField) => `${type}:${name}`;

/** A field with no label of its own, or the only one, is described by the prompt. */
function isSecret({ secret, type, name, label, description }: InputField, request: InputRequestPart): boolean {
  const isNamedByPrompt = !label || fieldsOf(request).length === 1;
  return !!secret || namesSecret(type, name, label, description, isNamedByPrompt && request.prompt);
}

/** The entries that may be stored: those that are filled in, and are not secret. */
export function storableEntries(entries: Entries | undefined, request: InputRequestPart): Entries | undefined {
  const storable = fieldsOf(request).flatMap((field) => {
    const entry = entries?.[keyOf(field)];
    const isFilled = entry && (entry.text || entry.picked.length || entry.other);
    return isFilled && !isSecret(field, request) ? [[keyOf(field), entry] as const] : [];
  });
  return storable.length ? Object.fromEntries(storable) : undefined;
}
