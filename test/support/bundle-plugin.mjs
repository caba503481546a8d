import { readFile } from 'node:fs/promises';
import { build } from 'esbuild';

const svelte = {
  name: 'svelte',
  setup(bundler) {
    bundler.onLoad({ filter: /\.svelte$/ }, async ({ path }) => {
      const { compile } = await import('svelte/compiler');
      return { contents: compile(await readFile(path, 'utf8'), { filename: path }).js.code };
    });
  },
};

/** Serves a `NAME.bundle.ts` with its imports bundled, for packages such as React that a browser cannot load as they are. */
export const bundlePlugin = {
  name: 'bundle',
  async serve({ path }) {
    if (!path.endsWith('.bundle.ts')) return undefined;
    const { outputFiles } = await build({
      entryPoints: [`.${path}`],
      bundle: true,
      write: false,
      format: 'esm',
      jsx: 'automatic',
      plugins: [svelte],
      define: { 'process.env.NODE_ENV': '"production"' },
    });
    return { body: outputFiles[0].text, type: 'js' };
  },
};
