import type { Trigger } from '@ghost-ui/core';

export const triggers: Trigger[] = [
  {
    char: '@',
    async search(query, { signal }) {
      const response = await fetch(`/people?q=${encodeURIComponent(query)}`, { signal });
      if (!response.ok) throw new Error(`The server answered ${response.status}.`);
      return response.json(); // [{ id: 'u1', label: 'Ada Lovelace' }]
    },
  },
  {
    char: '/',
    items: [
      { id: 'summary', label: 'summary', description: 'Sum up this chat', text: 'Sum up our conversation.' },
      { id: 'clear', label: 'clear', description: 'Start again' },
    ],
  },
];
