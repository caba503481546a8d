import { join } from 'node:path';

const manifest = join(import.meta.dirname, '../../package.json');

/** A Vite plugin that gives a benchmark Ghost as users get it: the built package, found through its own `exports`. */
export const builtPackage = {
  name: 'built-ghost',
  resolveId(id, importer) {
    return id.startsWith('@ghost-ui/core') && importer !== manifest ? this.resolve(id, manifest) : null;
  },
};
