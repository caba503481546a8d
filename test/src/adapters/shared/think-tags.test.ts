import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createThoughtSplitter, splitThoughts } from '../../../../src/adapters/shared/think-tags.js';

test.for([
  ['<think>Hm</think>\n\nYes', 'Hm', 'Yes'],
  ['\r\n<think>a < b</think>Yes', 'a < b', 'Yes'],
  ['<think>Cut </thi', 'Cut </thi', ''],
  ['Use a <think> tag</think>', '', 'Use a <think> tag</think>'],
  ['<thought>Not </think> yet</thought>Yes', 'Not </think> yet', 'Yes'],
  ['  <thin', '', '  <thin'],
])('%j', ([whole, thoughts, text]) => expect(splitThoughts(whole)).toEqual({ thoughts, text }));

test('the result does not depend on the chunks', () => {
  const pieces = fc.array(
    fc.constantFrom(
      '<think>',
      '</think>',
      '<thought>',
      '</thought>',
      '<',
      '</',
      'think>',
      '<thi',
      'nk>',
      ' ',
      '\n',
      'word',
    ),
  );
  fc.assert(
    fc.property(pieces, (chunks) => {
      const splitter = createThoughtSplitter();
      const results = [...chunks.map(splitter.push), splitter.end()];
      const joined = (name) => results.map((result) => result[name]).join('');
      expect({ thoughts: joined('thoughts'), text: joined('text') }).toEqual(splitThoughts(chunks.join('')));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
