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
  ['So `a` it is.\n</think>\n\nYes', 'So `a` it is.\n', 'Yes'],
  ['Hm.</think>Yes\n</think>', 'Hm.', 'Yes\n</think>'],
  ['好的。</think>是', '好的。', '是'],
  ['I will say "yes."</think>Yes', 'I will say "yes."', 'Yes'],
  ['\n</think>\nYes', '\n', 'Yes'],
  ['```js\na\n```\n</think>Yes', '```js\na\n```\n', 'Yes'],
  ...[
    'It ends with </think> and a blank line.',
    'Split at "</think>".',
    'Split at `\\n</think>`.',
    'Like this:\n```\nHm\n</think>\n```',
    'Like this:\n<think>\nHm\n</think>',
    'Write <code></think></code> there.',
    '结束标签是</think>，之后是回答。',
    '「</think>」で終わります。',
    'Split on /</think>/ or on .*?</think> instead.',
    'Escape it as \\</think>.',
    '|Model|Tag|\n|-|-|\n|R1|</think>|',
    'The closing tag is:\n\n</think>',
    'It prints ...</think> at the end.',
    'Code\n\n    Done.</think>',
    '````md\n```\nHm\n</think>\n```\n````',
    '~~~\n```\nHm.</think>\n~~~',
    '> ```\n> Hm.</think>\n> ```',
    'As in ``a ` b.</think>``.',
  ].map((whole) => [whole, '', whole]),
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
      const start = Math.max(
        0,
        results.findIndex(({ takesBackText }) => takesBackText),
      );
      const joined = (name) =>
        results
          .slice(start)
          .map((result) => result[name])
          .join('');
      expect({ thoughts: joined('thoughts'), text: joined('text') }).toEqual(splitThoughts(chunks.join('')));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
