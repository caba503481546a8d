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
      await chat.snapshot.controller.steer({ text: 'text second' });
      console.log(JSON.stringify(chat.snapshot.messages.map((m) => [m.actor, m.status, m.ending, textOf([m])])));
      expect(chat.snapshot.controller.status).toMatch(/submitted|streaming/);
      backend.server.release(key);
      await chat.idle('the answer', () => chat.snapshot.messages.at(-1).actor === 'assistant');
      console.log(JSON.stringify(chat.snapshot.messages.map((m) => [m.actor, m.status, m.ending, textOf([m])])));
      expect(chat.prompts).toEqual([prompt, 'text second']);
      expect(textOf(chat.replies)).toContain(WORDS.beforeHold + WORDS.afterHold);
      expect(chat.replies.map(({ status, ending }) => ending ?? status)).toEqual(['complete', 'complete']);
    });
  });
}
