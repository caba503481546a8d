import { build } from 'esbuild';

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
      define: { 'process.env.NODE_ENV': '"production"' },
    });
    return { body: outputFiles[0].text, type: 'js' };
  },
};
