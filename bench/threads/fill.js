import { nextRecord } from '../../dist/src/threads/storage/format.js';
import { createIndexedDbStorage } from '../../dist/src/threads/storage/indexed-db.js';
import { messagesOf } from './messages.js';

/** Stores 2,000 threads, of which the one named `long` has 10,000 messages. */
export async function fill(persist) {
  const storage = createIndexedDbStorage(persist, 'ai-sdk');
  for (let index = 0; index < 2000; index++) {
    const id = index ? `thread-${index}` : 'long';
    const messages = messagesOf(index ? (index < 3 ? 10 : 2) : 10_000);
    const saved = { version: 1, threadId: id, messages, facts: [] };
    const texts = messages.map(({ parts }) => parts[0].text);
    await storage.save(
      nextRecord(id, undefined, { title: id, updatedAt: Date.now() - index * 3_600_000, saved, texts }),
    );
  }
}
