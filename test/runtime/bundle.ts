import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { sourceAlias } from '../../scripts/source-alias.mjs';

/** Builds an application that imports `names` from an entry point, and gives its code and the packages in it. */
export async function bundle(entry: string, names = '*') {
  const input = fileURLToPath(new URL('application.js', import.meta.url));
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: sourceAlias },
    plugins: [
      {
        name: 'application',
        resolveId: (id) => (id === input ? id : undefined),
        load: (id) => (id === input ? `export ${names} from '@ghost-ui/core/${entry}';` : undefined),
      },
    ],
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  });
  const [{ code, modules }] = output;
  const used = Object.keys(modules).filter((path) => modules[path].renderedLength > 0);
  return {
    code,
    packages: [...new Set(used.flatMap((path) => path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []))],
  };
}
