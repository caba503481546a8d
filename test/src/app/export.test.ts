import '@ghost-ui/core';
import { expect, it } from 'vitest';
import { addEnglish } from '../../../elements/shared/i18n/registry.js';
import { threadListStrings } from '../../../elements/shared/i18n/thread-list-strings.js';
import { GhostElement } from '../../../elements/shared/base/ghost-element.js';
import { threadAsMarkdown } from '../../../elements/workspace/thread-list/body/export.js';

addEnglish(threadListStrings);
const text = (text) => ({ type: 'text', text });

it('exports a thread in order, with nothing private, and with no fence left open', () => {
  const denied = { id: 'p', state: 'denied' };
  const messages: any = [
    { id: '1', actor: 'user', parts: [text('Fix it'), { type: 'file', name: 'a_b.txt', mediaType: 'text/plain' }] },
    {
      id: '2',
      actor: 'assistant',
      parts: [
        { type: 'reasoning', text: 'Secret' },
        text('First.'),
        { type: 'tool', toolCallId: 'c', toolName: 'pay', state: 'cancelled', input: 'Secret', approval: denied },
      ],
    },
    { id: '3', actor: 'assistant', ending: 'stopped', parts: [text('```js\nlet a')] },
    {
      id: '4',
      actor: 'assistant',
      author: { name: 'Support' },
      parts: [{ type: 'input-request', prompt: 'Where?', state: 'answered', values: { city: 'Oslo' } }],
    },
  ];
  expect(threadAsMarkdown('# A\n<b>', messages, new GhostElement().localizer).split('\n\n')).toEqual([
    '# \\# A \\<b\\>',
    '## You',
    'Fix it',
    '> File: a\\_b.txt',
    '## Assistant',
    'First.',
    '> Tool call: pay (Denied)',
    '```js\nlet a\n```',
    '*Stopped*',
    '## Support',
    '> Where? · city: Oslo\n',
  ]);
});
