import { createScriptedStore } from '@ghost-ui/core/testing';
import { expect, test } from 'vitest';

const file = { id: 'f', name: 'a.png', mediaType: 'image/png', status: 'ready' } as const;

test('an edit replaces the text and what followed it, and keeps the files', async () => {
  const store = createScriptedStore();
  await store.getSnapshot().controller.send({ text: 'One', attachments: [file] });
  store.write('Reply');
  store.finish();
  await store.getSnapshot().controller.editAndResubmit({ messageId: 'message-1', text: 'Two' });
  expect(store.getSnapshot().messages).toMatchObject([{ parts: [{ text: 'Two' }, { type: 'file', name: 'a.png' }] }]);
  expect(store.commands.map(({ type }) => type)).toEqual(['send', 'edit']);
});

test('a token leaves the other messages as they were, and new IDs avoid the given ones', () => {
  const store = createScriptedStore({ messages: [{ id: 'message-1', actor: 'user', parts: [] }] });
  store.write('a');
  const [first] = store.getSnapshot().messages;
  store.write('b');
  expect(store.getSnapshot().messages[0]).toBe(first);
  expect(store.getSnapshot().messages[1]).toMatchObject({
    id: 'message-2',
    status: 'streaming',
    parts: [{ text: 'ab' }],
  });
});

test('a command that is refused, by a guard or by the test, changes nothing', async () => {
  const store = createScriptedStore({
    onCommand() {
      throw new Error('Offline');
    },
  });
  const { controller } = store.getSnapshot();
  await expect(controller.send({ text: ' ' })).rejects.toMatchObject({ code: 'invalid' });
  expect(store.commands).toEqual([]);
  await expect(controller.send({ text: 'Hi' })).rejects.toThrow('Offline');
  expect(store.getSnapshot().messages).toEqual([]);
});

test('settling a call that does not exist is an error', () => {
  expect(() => createScriptedStore().settleTool('call-9', { output: 1 })).toThrow(/no tool call call-9/);
});
