import { createScriptedStore } from '@ghost-ui/core/testing';
import { expect, test } from 'vitest';

test('a sent message gets its reply', async () => {
  const store = createScriptedStore();
  // In a page, set `chat.store = store` and type into the composer.
  await store.getSnapshot().controller.send({ text: 'Hello' });
  expect(store.commands).toMatchObject([{ type: 'send', text: 'Hello' }]);

  store.write('Hi ');
  store.write('there.');
  store.finish();
  expect(store.getSnapshot().messages.at(-1)).toMatchObject({ status: 'complete', parts: [{ text: 'Hi there.' }] });
});
