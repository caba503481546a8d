import type { ThreadStorage } from '@ghost-ui/core/threads';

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
    load: (id) => request(pathOf(id)),
    save: (thread, replaces) => request(pathOf(thread.id), 'PUT', { thread, replaces }),
    remove: (id) => request(pathOf(id), 'DELETE'),
  };
}
