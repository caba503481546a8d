import { expect, test } from 'vitest';
import { storableEntries } from '../../elements/parts/input-request/form/stored.js';
import { storableTyping } from '../../elements/parts/tool-approval/card/stored.js';
import { fieldsOf } from '../../src/adapters/shared/ag-ui-wire/schema.js';

const entry = { text: 'typed', picked: [] };

function storedNames(prompt: string, fields?: any[]) {
  const names = fields?.map(({ name }) => name) ?? ['answer'];
  const entries = Object.fromEntries(names.map((name) => [`text:${name}`, entry]));
  const stored = storableEntries(entries, { prompt, fields } as any) ?? {};
  return names.filter((name) => `text:${name}` in stored);
}

test('a field is secret by its name or label, and a like-sounding one is not', () => {
  const secret = ['password', 'new_passphrase', 'API_KEY', 'accessToken', 'pin', 'cvv', 'Kennwort', 'one-time code'];
  const plain = ['passenger', 'shipping', 'keyword', 'max_tokens', 'postcode'];
  const named = [...secret, ...plain].map((name) => ({ name, type: 'text' }));
  expect(storedNames('Fill this in', named)).toEqual(plain);
  const labelled = [...secret, ...plain].map((label, index) => ({ name: `f${index}`, label, type: 'text' }));
  expect(storedNames('Fill this in', labelled)).toHaveLength(plain.length);
});

test('the prompt tells of a field that has no label', () => {
  expect([storedNames('What is the sudo password?'), storedNames('Which city?')]).toEqual([[], ['answer']]);
});

test('a schema marks a secret by its format, or as write-only', () => {
  const properties = { a: { format: 'password' }, b: { writeOnly: true }, c: { type: 'string' } };
  expect(storedNames('Sign in', fieldsOf({ properties }))).toEqual(['c']);
});

test('an argument is secret by a member inside it, also while it is being typed', () => {
  const edits = { login: { user: 'a', password: 'b' }, to: 'c' };
  const drafts = new Map([
    ['headers', '{ "Authorization": "Bea'],
    ['subject', 'Hello'],
  ]);
  expect(storableTyping({ edits, drafts })).toEqual({ edits: { to: 'c' }, drafts: new Map([['subject', 'Hello']]) });
});
