import { expect, test } from 'vitest';
import { afterEdit } from '../../../elements/chat/mentions/edits.js';
import { matching } from '../../../elements/chat/mentions/filter.js';
import { queryAt } from '../../../elements/chat/mentions/query.js';

const read = (text) => {
  const query = queryAt(text, text.length, ['@', '/', '::']);
  return query && `${query.char}${query.text}${query.isDoubtful ? '?' : ''}`;
};

// A question mark stands for a menu that shows only if it has a match.
test.for([
  ['@', '@'],
  ['Ask (@ad', '@ad'],
  ['Read @src/auth.ts', '@src/auth.ts'],
  ['@types/@scope', '@types/@scope'],
  ['＠田中', '@田中'],
  ['はい、@ad', '@ad'],
  ['これを@src/a', '@src/a?'],
  ['👍@ad', '@ad?'],
  ['@Ada L', '@Ada L?'],
  ['／su', '/su'],
  ['Look in /etc', '/etc?'],
  ['a ::smi', '::smi'],
  ['ada@example.com', undefined],
  ['rené@example.com', undefined],
  ['https://example.com/@ada', undefined],
  ['https://example.com/a_(@b', undefined],
  ['/usr/bin', undefined],
  ['./src', undefined],
  ['and/or', undefined],
  ['はい/いいえ', undefined],
  ['3 @ 5', undefined],
  ['@ada\nnext', undefined],
])('the query at the end of %j is %j', ([text, expected]) => expect(read(text)).toBe(expected));

test('matches are ranked by where they are, whatever their case, width or accents', () => {
  const items = [
    { id: 'described', label: 'Bob', description: 'Ann’s friend' },
    { id: 'inside', label: 'Joanna' },
    { id: 'word', label: 'Mary Ann' },
    { id: 'none', label: 'Zoe' },
    { id: 'start', label: 'Ànna' },
  ];
  expect(matching(items, 'ＡＮ').map(({ id }) => id)).toEqual(['start', 'word', 'inside', 'described']);
});

test('mentions follow random edits as tagged letters would, also among equal words', () => {
  let seed = 7;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  for (let round = 0; round < 2000; round++) {
    const text = '@a@a @a a@a';
    const mentions = [0, 2, 5].map((start) => ({ char: '@', id: `${start}`, label: 'a', text: '@a', start }));
    const from = random(text.length + 1);
    const to = from + random(Math.min(4, text.length - from + 1));
    const typed = ['', '@', 'a', '@a', ' @a'][random(5)];
    if (from === to && !typed) continue;
    const expected = mentions
      .filter(({ start }) => start + 2 <= from || start >= to)
      .map((mention) =>
        mention.start < to ? mention : { ...mention, start: mention.start + typed.length - to + from },
      );
    const next = text.slice(0, from) + typed + text.slice(to);
    expect(afterEdit({ text, mentions }, next, { from, caret: from + typed.length }), `${from} ${to} ${typed}`).toEqual(
      expected,
    );
  }
});
