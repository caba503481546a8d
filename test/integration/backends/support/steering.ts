import { WORDS } from '@ghost-ui/core/testing';
import { describe, expect, test } from 'vitest';
import { textOf } from './conformance.js';

/** For a backend that takes a message during a run. */
export function describeSteering(backend) {
  describe('steering', () => {
    test('a message during a run arrives once and is answered, and the reply before it is not cut', async () => {
      const { chat } = await backend.open();
      expect(chat.snapshot.controller.steer).toBeUndefined();
      const { key, prompt, sent } = await chat.hold();
      await sent;
      await chat.snapshot.controller.steer({ text: 'echo second' });
      expect(chat.snapshot.messages.map(({ status }) => status)).toEqual(['complete', 'streaming', 'queued']);
      backend.server.release(key);
      await chat.idle('the answer', () => chat.snapshot.messages.at(-1).actor === 'assistant');
      expect(chat.prompts).toEqual([prompt, 'echo second']);
      const replies = chat.snapshot.messages.filter(({ actor }) => actor === 'assistant');
      expect(textOf(replies)).toBe(`${WORDS.beforeHold}${WORDS.afterHold}Echo second`);
      expect(replies.map(({ status, ending }) => ending ?? status)).toEqual(['complete', 'complete']);
    });
  });
}
