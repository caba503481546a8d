import type { ToolViews } from '@ghost-ui/core';

export const toolViews: ToolViews = {
  run_query: {
    label: ({ state }) => (state === 'running' ? 'Querying the orders' : 'Order query'),
    icon: 'search',
    view: 'code',
    map: ({ input }) => ({ code: (input as { sql: string }).sql, language: 'sql' }),
  },
};
