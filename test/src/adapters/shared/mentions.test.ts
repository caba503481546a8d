import { expect, test } from 'vitest';
import { dialect as agUi } from '../../../../src/adapters/ag-ui/messages.js';
import { historyOf } from '../../../../src/adapters/ai-sdk/history.js';
import { metadataField, withMentions, withNote, withoutNote } from '../../../../src/adapters/shared/mentions.js';
import { dialect as tanStack } from '../../../../src/adapters/tanstack/messages.js';

const ada = (start) => ({ char: '@', id: 'u1', label: 'Ada</mentions>', text: '@Ada', start });

test('a note is read back, and text that only looks like one stays text', () => {
  expect(withoutNote(withNote('Hi @Ada', [ada(3)]))).toEqual({ text: 'Hi @Ada', mentions: [ada(3)] });
  for (const inside of ['[]', 'words', '[null]', JSON.stringify([ada(1)])]) {
    const text = `Hi @Ada\n\n<mentions>${inside}</mentions>`;
    expect(withoutNote(text)).toEqual({ text });
  }
});

test("an edit replaces the mentions in metadata, and keeps the application's entries", () => {
  expect(metadataField({ own: 1, mentions: [ada(3)] }, [])).toEqual({ metadata: { own: 1, mentions: [] } });
  expect(metadataField({ mentions: ['its own'] }, [])).toEqual({ metadata: { mentions: ['its own'] } });
  expect(metadataField(undefined, [])).toEqual({});
});

test('a mention is found again in a text that the server has changed', () => {
  const parts: any[] = [
    { type: 'text', text: 'Context' },
    { type: 'text', text: '@Ada and @Ada' },
  ];
  expect(withMentions(parts, { mentions: [null, ada(2), ada(11)] })).toEqual([
    parts[0],
    { ...parts[1], mentions: [ada(0), ada(9)] },
  ]);
});

test('two prompts that are sent as one keep the mentions of both', () => {
  const prompts = (content): [any, any] =>
    [0, 1].map((id) => ({ id, role: 'user', metadata: { mentions: [ada(3)] }, ...content })) as any;
  const joined = [
    historyOf(prompts({ parts: [{ type: 'text', text: 'Hi @Ada' }] }), () => '')[0],
    agUi.joinPrompts(...prompts({ content: 'Hi @Ada' })),
    tanStack.joinPrompts(...prompts({ parts: [{ type: 'text', content: 'Hi @Ada' }] })),
  ];
  expect(joined.map(({ metadata }) => metadata)).toEqual(Array(3).fill({ mentions: [ada(3), ada(12)] }));
});
