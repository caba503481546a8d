// For the backends whose server has no place for an appended message.

import { expect, test } from 'vitest';
import { createMemoryStorage } from '../../../../src/threads/storage/memory.js';
import { textOf } from './conformance.js';

/** `open` resolves with `{ runtime, chat }` for these options. */
export function testAppendedThroughReload(open: (options: object) => Promise<any>) {
  test('appended messages keep their places through a reload, and one that is appended again shows once', async () => {
    const storage = createMemoryStorage();
    const textsIn = ({ chat }) => chat.snapshot.messages.map((message) => textOf([message]));
    const welcome = { id: 'welcome', text: 'Welcome' };
    const first = await open({ storage });
    await first.chat.until('the storage', () => !first.chat.snapshot.controller.loading);
    first.runtime.append(welcome);
    await first.chat.echo();
    first.runtime.append({ text: 'Between', author: { name: 'Support' } });
    await first.chat.echo();
    first.runtime.append({ text: 'Last' });
    const threadId = first.runtime.getThreadId();
    await expect.poll(async () => (await storage.load(threadId))?.appended?.length, { timeout: 10_000 }).toBe(3);
    const shown = textsIn(first);
    expect([shown[0], shown[3], shown[6]]).toEqual(['Welcome', 'Between', 'Last']);
    first.runtime.dispose();

    const second = await open({ storage, threadId });
    second.runtime.append(welcome);
    await expect.poll(() => textsIn(second), { timeout: 10_000 }).toEqual(shown);
    expect(second.chat.snapshot.messages[3].author).toEqual({ name: 'Support' });
  });
}
