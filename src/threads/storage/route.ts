// The server's half of the protocol that keeps threads on the application's server. `http.ts` is the page's half.

import { messageOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import type { StoredThread, ThreadStorage } from '../../../runtime/threads/storage.js';
import { applyChanges, type ThreadChanges } from './changes.js';
import { assertReadable } from './format.js';

const MAX_PAGE_SIZE = 200;

const answer = (body: object, status = 200, headers?: Record<string, string>) =>
  Response.json(body, { status, headers: { 'cache-control': 'no-store', ...headers } });
const badRequest = (error: string) => answer({ error }, 400);

async function list(parameters: URLSearchParams, storage: ThreadStorage): Promise<Response> {
  const limit = Number(parameters.get('limit'));
  if (!Number.isInteger(limit) || limit < 1) return badRequest('Give an id, or a limit of 1 or more.');
  const page = await storage.list({
    limit: Math.min(limit, MAX_PAGE_SIZE),
    cursor: parameters.get('cursor') || undefined,
    query: parameters.get('query') || undefined,
  });
  return answer(page);
}

async function load(id: string, knownRevision: string | null, storage: ThreadStorage): Promise<Response> {
  const thread = (await storage.load(id)) ?? null;
  return answer({ thread: thread?.revision === knownRevision ? 'unchanged' : thread });
}

async function save(id: string, request: Request, storage: ThreadStorage): Promise<Response> {
  const body: unknown = await request.json().catch(() => undefined);
  if (!isRecord(body) || !isRecord(body.changes)) return badRequest('Send { changes, replaces } as JSON.');
  const previous = (await storage.load(id)) ?? undefined;
  if (previous?.revision !== (body.replaces ?? undefined)) return answer({ stored: false });

  let thread: StoredThread;
  try {
    thread = applyChanges(body.changes as unknown as ThreadChanges, previous);
    assertReadable(id, thread);
  } catch (error) {
    return badRequest(`The changes do not make a thread. ${messageOf(error)}`);
  }
  return answer({ stored: await storage.save(thread, previous?.revision, previous) });
}

/**
 * Answers a request of a page whose `storage` is this route's address. Give it the signed-in user's threads, since it
 * authorizes nothing. It rejects if `storage` does.
 */
export async function handleThreads(request: Request, storage: ThreadStorage): Promise<Response> {
  const { method } = request;
  const { searchParams } = new URL(request.url);
  const id = searchParams.get('id');
  if (method === 'GET') return id ? load(id, searchParams.get('known'), storage) : list(searchParams, storage);
  if (method !== 'PUT' && method !== 'DELETE')
    return answer({ error: 'Use GET, PUT or DELETE.' }, 405, { allow: 'GET, PUT, DELETE' });
  if (!id) return badRequest("Give the thread's id.");
  if (method === 'PUT') return save(id, request, storage);
  await storage.remove(id);
  return answer({ removed: true });
}
