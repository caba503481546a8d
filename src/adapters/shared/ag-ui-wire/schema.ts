import { isRecord } from '../../../../runtime/equal.js';
import { refuse } from '../../../../runtime/error.js';
import type { InputField, InputOption, InputValue, InputValues } from '../../../../runtime/model/parts.js';
import { asText } from '../loose-values.js';

export type Schema = Readonly<Record<string, unknown>>;

const schemaOf = (value: unknown): Schema => (isRecord(value) ? value : {});
const numberOf = (value: unknown) => (typeof value === 'number' ? value : undefined);
const spell = (value: unknown) => asText(value) ?? JSON.stringify(value);
const choicesOf = (schema: unknown) => [schemaOf(schema).enum ?? []].flat() as unknown[];
const typesOf = (schema: Schema) => [schema.type].flat();

function controlOf(schema: Schema): Pick<InputField, 'type' | 'options' | 'min' | 'max'> {
  const optionsOf = (choices: unknown[]): InputOption[] => choices.map((choice) => ({ value: spell(choice) }));
  const types = typesOf(schema);
  if (choicesOf(schema).length) return { type: 'choice', options: optionsOf(choicesOf(schema)) };
  if (choicesOf(schema.items).length) return { type: 'choices', options: optionsOf(choicesOf(schema.items)) };
  if (types.includes('boolean')) return { type: 'boolean' };
  if (types.includes('number') || types.includes('integer'))
    return { type: 'number', min: numberOf(schema.minimum), max: numberOf(schema.maximum) };
  return { type: schema.format === 'date' ? 'date' : 'text' };
}

function fieldOf(name: string, schema: Schema, required: boolean): InputField {
  const field = { name, label: asText(schema.title), description: asText(schema.description), required };
  const isSecret = schema.format === 'password' || schema.writeOnly === true;
  return { ...field, ...controlOf(schema), ...(isSecret && { secret: true }) };
}

/** The form for a JSON Schema: one field for each property, or a single one named `answer`. */
export function fieldsOf(schema: Schema): InputField[] {
  if (!isRecord(schema.properties)) return [fieldOf('answer', schema, true)];
  const required = [schema.required].flat();
  return Object.entries(schema.properties).map(([name, property]) =>
    fieldOf(name, schemaOf(property), required.includes(name)),
  );
}

function valueOf(name: string, schema: Schema, value: InputValue | undefined): unknown {
  const chosen = (from: unknown, spelling: unknown) =>
    choicesOf(from).find((choice) => spell(choice) === spelling) ?? spelling;
  if (Array.isArray(value)) return value.map((item) => chosen(schema.items, item));
  const isNested = typesOf(schema).some((type) => type === 'object' || type === 'array');
  if (!isNested || typeof value !== 'string') return chosen(schema, value);
  try {
    return JSON.parse(value);
  } catch {
    return refuse('invalid', `Write ${name} as JSON.`);
  }
}

/** Turns the form's values back into what the schema describes. */
export function payloadOf(schema: Schema, values: InputValues): unknown {
  const { properties } = schema;
  if (!isRecord(properties)) return valueOf('the answer', schema, values.answer);
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, valueOf(name, schemaOf(properties[name]), value)]),
  );
}
