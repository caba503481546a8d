// Serves each TypeScript file that a page asks for as a bundle. To fetch hundreds of modules one by one takes a browser longer than most tests do.
// What is loaded with import() stays a chunk of its own, whose address starts with the path of its source, so a test can still refuse it.
import { existsSync } from 'node:fs';
import { extname, relative } from 'node:path';
import { rolldown } from 'rolldown';

const define = {
  'process.env.NODE_ENV': '"production"',
  'process.env.TURNS': JSON.stringify(process.env.TURNS ?? ''),
};

const pathOf = (id) => relative('.', id).replaceAll('\\', '/');

const svelte = {
  name: 'svelte',
  transform: {
    filter: { id: /\.svelte$/ },
    handler: async (code, filename) => (await import('svelte/compiler')).compile(code, { filename }).js.code,
  },
};

/** A test finds the pages beside it by `import.meta.url`, which would otherwise be the address of the bundle. */
const sourceAddress = {
  name: 'source-address',
  transform: {
    filter: { id: { exclude: /node_modules/ }, code: 'import.meta.url' },
    handler: (code, id) => ({
      code: code.replaceAll('import.meta.url', `(location.origin + '/${pathOf(id)}')`),
      map: null,
    }),
  },
};

function nameChunk({ facadeModuleId, moduleIds }) {
  const source = pathOf(facadeModuleId ?? moduleIds.at(-1) ?? 'shared').replace(/[^\w./-]/g, '');
  return `${source.slice(0, -extname(source).length || undefined)}.[hash].js`;
}

/** Gives the files of the bundle, with the entry first. */
async function bundle(input) {
  const build = await rolldown({
    input,
    external: /^\/__web-dev-server/,
    tsconfig: 'tsconfig.json',
    transform: { target: 'es2022', define },
    resolve: { conditionNames: ['browser', 'production', 'import', 'default'] },
    plugins: [svelte, sourceAddress],
    treeshake: false,
    preserveEntrySignatures: false,
    logLevel: 'silent',
  });
  const { output } = await build.generate({
    dir: '.',
    entryFileNames: nameChunk,
    chunkFileNames: nameChunk,
    sourcemap: true,
    sourcemapExcludeSources: true,
  });
  await build.close();
  return output;
}

const files = new Map();
const entries = new Map();

/** The runner adds a query to a test's address, and chunks import the entry without one. So the address of the source only imports the entry. */
async function createEntry(path) {
  const output = await bundle(`.${path}`);
  for (const { fileName, code, source } of output) files.set(`/${fileName}`, code ?? source);
  return `import '/${output[0].fileName}';`;
}

export async function bundles(context, next) {
  const { path } = context;
  if (files.has(path)) {
    context.body = files.get(path);
  } else if (path.endsWith('.ts') && existsSync(`.${path}`)) {
    if (!entries.has(path)) entries.set(path, createEntry(path));
    context.body = await entries.get(path);
  } else {
    return next();
  }
  context.type = path.endsWith('.map') ? 'json' : 'js';
}
