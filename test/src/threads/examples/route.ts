import { applyChanges, type StoredThread } from '@ghost-ui/core/threads';

/** `threads` stands for the signed-in user's rows in your database. */
export async function handleThreads(request: Request, threads: Map<string, StoredThread>): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  const id = decodeURIComponent(pathname.slice('/api/threads/'.length));

  if (request.method === 'PUT') {
    const { changes, replaces } = await request.json();
    // Compare and write in one step. In SQL: UPDATE … WHERE id = ? AND revision = ?, or an INSERT for a new thread.
    const isCurrent = threads.get(id)?.revision === replaces;
    if (isCurrent) threads.set(id, applyChanges(changes, threads.get(id)));
    return Response.json(isCurrent);
  }
  if (request.method === 'DELETE') return Response.json(threads.delete(id));
  if (id) {
    const thread = threads.get(id) ?? null;
    return Response.json(thread?.revision === searchParams.get('known') ? 'unchanged' : thread);
  }

  const words = searchParams.get('query')!.toLowerCase().split(/\s+/);
  const found = [...threads.values()]
    .filter(({ title, texts }) =>
      words.every((word) => [title, ...texts].some((text) => text.toLowerCase().includes(word))),
    )
    .sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.updatedAt - a.updatedAt)
    .map(({ id, title, pinned, updatedAt, activity }) => ({ id, title, pinned, updatedAt, activity }));
  const start = Number(searchParams.get('cursor'));
  const end = start + Number(searchParams.get('limit'));
  return Response.json({ threads: found.slice(start, end), cursor: end < found.length ? String(end) : undefined });
}
