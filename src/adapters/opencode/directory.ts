// The server's own list of sessions.

import type { Session } from '@opencode-ai/sdk/v2/client';
import { failureOf } from '../../../runtime/adapter/failure.js';
import type { ThreadDirectory, ThreadEntry } from '../../../runtime/threads/storage.js';
import { clientFor } from './driver.js';
import type { OpenCodeRuntimeOptions } from './types.js';

/** What the server calls a session until its model has written a title. */
const PLACEHOLDER = /^New session - \d{4}-/;
const STRICT = { throwOnError: true } as const;

function entryOf({ id, title, time }: Session): ThreadEntry {
  return { id, title: PLACEHOLDER.test(title) ? '' : title, pinned: false, updatedAt: time.updated };
}

function undefinedIfMissing(error: unknown): undefined {
  const { name, cause } = (error ?? {}) as { name?: string; cause?: { status?: number } };
  if (failureOf(error).code !== 'http-404' && name !== 'NotFoundError' && cause?.status !== 404) throw error;
}

export function createOpenCodeDirectory(options: () => OpenCodeRuntimeOptions): ThreadDirectory {
  const { session } = clientFor(options);
  return {
    /** The server searches titles only, and has no cursor, so a later page is the end of a longer list. */
    async list({ limit, cursor, query }) {
      const start = Number(cursor ?? 0);
      const end = start + limit;
      const { data } = await session.list({ roots: true, search: query, limit: end + 1 }, STRICT);
      const threads = data.slice(start, end).flatMap((found) => (found.time.archived ? [] : entryOf(found)));
      return { threads, cursor: data.length > end ? String(end) : undefined };
    },
    get: (sessionID) => session.get({ sessionID }, STRICT).then(({ data }) => entryOf(data), undefinedIfMissing),
    rename: async (sessionID, title) => void (await session.update({ sessionID, title }, STRICT)),
    async remove(sessionID) {
      await session.abort({ sessionID }, STRICT).catch(undefinedIfMissing);
      await session.delete({ sessionID }, STRICT).catch(undefinedIfMissing);
    },
  };
}
