import type { Trigger } from '@ghost-ui/core';

export const triggers: Trigger[] = [
  // GET /people?q=ada answers [{ "id": "u1", "label": "Ada Lovelace" }]
  { char: '@', search: '/people' },
  {
    char: '/',
    items: [
      { id: 'summary', label: 'summary', description: 'Sum up this chat', text: 'Sum up our conversation.' },
      { id: 'clear', label: 'clear', description: 'Start again' },
    ],
  },
];
