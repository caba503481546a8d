import { join } from 'node:path';
import { build } from 'rolldown';

/** Bundles `code` for production, as an application in `cwd` would. The first chunk is the entry. */
export async function bundle(code, { cwd, external }) {
  const input = join(cwd, 'application.js');
  const application = {
    name: 'application',
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? code : null),
  };
  const { output } = await build({
    cwd,
    input,
    external,
    platform: 'browser',
    plugins: [application],
    preserveEntrySignatures: 'allow-extension',
    onwarn(warning) {
      if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
    },
    write: false,
    output: { minify: true, comments: false, codeSplitting: { groups: [{ name: 'initial', tags: ['$initial'] }] } },
  });
  return output;
}

/** The chunks that load before anything runs. */
export function firstLoad(chunks) {
  const loaded = new Set([chunks[0]]);
  for (const { imports } of loaded)
    chunks.filter(({ fileName }) => imports.includes(fileName)).forEach((chunk) => loaded.add(chunk));
  return [...loaded];
}
