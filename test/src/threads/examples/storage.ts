import { changesOf, type ThreadStorage } from '@ghost-ui/core/threads';

export function createHttpStorage(url: string): ThreadStorage {
  async function request(path: string, method = 'GET', body?: object) {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`The storage answered with HTTP ${response.status}.`);
    return response.json();
  }
  const pathOf = (id: string) => `/${encodeURIComponent(id)}`;

  return {
    list: ({ limit, cursor = '', query = '' }) =>
      request(`?${new URLSearchParams({ limit: String(limit), cursor, query })}`),
    async load(id, known) {
      const thread = await request(`${pathOf(id)}?known=${known?.revision ?? ''}`);
      return thread === 'unchanged' ? known : thread;
    },
    save: (thread, replaces, previous) =>
      request(pathOf(thread.id), 'PUT', { changes: changesOf(thread, previous), replaces }),
    remove: (id) => request(pathOf(id), 'DELETE'),
  };
}
