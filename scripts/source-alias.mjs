import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Vite aliases that resolve the package's own name to its source, so that the demo and tests import as users do. */
export const sourceAlias = [
  { find: /^@ghost-ui\/core$/, replacement: `${root}src/index.ts` },
  { find: /^@ghost-ui\/core\/elements\/(.+)$/, replacement: `${root}elements/$1/define.ts` },
  { find: /^@ghost-ui\/core\/(.+)$/, replacement: `${root}src/$1` },
];

/** In Node, the package's `exports` give the main entry's server form. */
export const serverAlias = { find: /^@ghost-ui\/core$/, replacement: `${root}src/server.ts` };
