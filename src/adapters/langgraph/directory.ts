// The server's own list of threads. A title is kept in a thread's metadata.

import type { Thread } from '@langchain/langgraph-sdk';
import type { ThreadDirectory, ThreadEntry } from '../../../runtime/threads/storage.js';
import { titleFrom } from '../../threads/session/row.js';
import { findIn } from '../../threads/storage/search.js';
import { instanceOf, recordsIn } from './records.js';
import { createClient, explain, undefinedIfMissing } from './server.js';
import type { LangGraphRuntimeOptions } from './types.js';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function createLangGraphDirectory(options: () => LangGraphRuntimeOptions): ThreadDirectory {
  const { threads } = options().client ?? createClient({ options });

  function messagesOf({ values }: Thread<unknown>) {
    const messages = recordsIn(values, options().messagesKey ?? 'messages')?.map(instanceOf) ?? [];
    return messages.filter(({ type }) => type === 'human' || type === 'ai');
  }

  function entryOf(thread: Thread<unknown>): ThreadEntry {
    const named = thread.metadata?.title;
    const prompt = messagesOf(thread).find(({ type }) => type === 'human');
    return {
      id: thread.thread_id,
      title: typeof named === 'string' ? named : titleFrom(prompt?.text ?? ''),
      pinned: false,
      updatedAt: Date.parse(thread.updated_at),
    };
  }

  return {
    /** The server cannot search text, so a search reads its pages and keeps the matches. */
    async list({ limit, cursor, query }) {
      const { assistantId = 'agent' } = options();
      const metadata = UUID.test(assistantId) ? { assistant_id: assistantId } : { graph_id: assistantId };
      const offset = Number(cursor ?? 0);
      const page = await threads
        .search({ metadata, limit, offset, sortBy: 'updated_at', sortOrder: 'desc' })
        .catch(explain);
      const matching = (thread: Thread<unknown>) =>
        query
          ? (findIn(
              query,
              entryOf(thread),
              messagesOf(thread).map(({ text }) => text),
            ) ?? [])
          : entryOf(thread);
      return { threads: page.flatMap(matching), cursor: page.length < limit ? undefined : String(offset + limit) };
    },
    async get(id) {
      const thread = UUID.test(id) ? await threads.get(id).catch(undefinedIfMissing) : undefined;
      return thread && entryOf(thread);
    },
    rename: async (id, title) => void (await threads.update(id, { metadata: { title } }).catch(explain)),
    remove: async (id) => void (await threads.delete(id).catch(undefinedIfMissing)),
  };
}
