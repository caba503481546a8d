// The page's half of the protocol that keeps threads on the application's server. `route.ts` is the server's half.

import { isRecord } from '../../../runtime/equal.js';
import type { ListPage, StoredThread, ThreadStorage } from '../../../runtime/threads/storage.js';
import { createHttpFetch, type HttpOptions } from '../../adapters/shared/http.js';
import { storageError } from '../errors.js';
import { changesOf } from './changes.js';

/** How `createHttpStorage` makes its requests. */
export interface HttpStorageOptions extends HttpOptions {
  /** The `fetch` credentials mode. */
  readonly credentials?: RequestCredentials;
}

/** Browsers refuse `keepalive` past 64 kB, for all of a page's requests together. */
const KEEPALIVE_LENGTH = 8000;

interface Answers {
  readonly threads: ListPage;
  readonly thread: { readonly thread: StoredThread | 'unchanged' | null };
  readonly stored: { readonly stored: boolean };
  readonly removed: object;
}

/** A `storage` that talks to one route of your server. An address as `storage` is this with no options. */
export function createHttpStorage(url: string, options: HttpStorageOptions = {}): ThreadStorage {
  const httpFetch = createHttpFetch(options);

  /** An answer must have the field that is `expected`, so that one from a wrong route never reads as a deleted thread. */
  async function request<Field extends keyof Answers>(
    expected: Field,
    method: string,
    parameters: Record<string, string | undefined>,
    { body, keepalive }: Pick<RequestInit, 'body' | 'keepalive'> = {},
  ): Promise<Answers[Field]> {
    const query = new URLSearchParams(
      Object.entries(parameters).filter((entry): entry is [string, string] => !!entry[1]),
    );
    const response = await httpFetch(`${url}${url.includes('?') ? '&' : '?'}${query.toString()}`, {
      method,
      headers: body ? { 'content-type': 'application/json' } : undefined,
      body,
      keepalive,
      credentials: options.credentials,
      cache: 'no-store',
    });
    const answer: unknown = await response.json().catch(() => undefined);
    if (isRecord(answer) && expected in answer) return answer as Answers[Field];
    throw storageError('storage-failed', `The storage's route did not answer a ${method} with { ${expected} }.`);
  }

  return {
    list: ({ limit, cursor, query }) => request('threads', 'GET', { limit: String(limit), cursor, query }),
    async load(id, known) {
      const { thread } = await request('thread', 'GET', { id, known: known?.revision });
      return thread === 'unchanged' ? known : (thread ?? undefined);
    },
    async save(thread, replaces, previous) {
      const body = JSON.stringify({ changes: changesOf(thread, previous), replaces });
      // A rating or a released claim may outlive its page. Messages must not, or they would race those of the next page.
      const keepalive = thread.contentRevision === previous?.contentRevision && body.length < KEEPALIVE_LENGTH;
      return (await request('stored', 'PUT', { id: thread.id }, { body, keepalive })).stored;
    },
    async remove(id) {
      await request('removed', 'DELETE', { id });
    },
  };
}
