import { entries, root } from './build/entries.mjs';

/** An element's public path names no group, so only the package's `exports` tell where its source is. */
const elementAliases = entries()
  .filter(({ source }) => source.startsWith('elements/'))
  .map(({ specifier, source }) => ({ find: specifier, replacement: root + source }));

/** Vite aliases that resolve the package's own name to its source, so that the demo and tests import as users do. */
export const sourceAlias = [
  { find: /^@ghost-ui\/core$/, replacement: `${root}src/index.ts` },
  ...elementAliases,
  { find: /^@ghost-ui\/core\/(.+)$/, replacement: `${root}src/$1` },
];

/** In Node, the package's `exports` give the main entry's server form. */
export const serverAlias = { find: /^@ghost-ui\/core$/, replacement: `${root}src/server.ts` };
