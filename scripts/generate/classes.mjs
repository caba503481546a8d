import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root } from '../build/entries.mjs';
import { findTags } from './manifest.mjs';

/** The entry that exports each view element from the module that declares it, and so registers nothing. */
export function classesEntry() {
  const lines = findTags()
    .filter(({ source }) => source.startsWith('elements/'))
    .map(({ className, source }) => {
      const [, from] = new RegExp(`\\b${className}\\b[^;]* from '(.+)'`).exec(readFileSync(join(root, source), 'utf8'));
      return `export { ${className} } from '../${posix.join(posix.dirname(source), from)}';\n`;
    });
  return `// The view elements, unregistered. \`npm run generate\` writes this file.\n${lines.join('')}`;
}
