import { join } from 'node:path';
import { build } from 'vite';
import { root } from '../../scripts/build/entries.mjs';

export const BUILT_DEMO = join(root, 'node_modules/.cache/ghost/demo');

/** Runs before all tests. A page of the built demo loads in a fraction of the time that its hundreds of modules take. */
export default async function buildDemo() {
  const input = ['index', 'plain', 'gallery', 'example'].map((page) => join(root, `demo/${page}.html`));
  await build({
    mode: 'test',
    logLevel: 'error',
    build: { outDir: BUILT_DEMO, emptyOutDir: true, minify: false, rolldownOptions: { input, treeshake: false } },
  });
  // The build has set this to `production`, which the tests' development servers would inherit.
  delete process.env.NODE_ENV;
}
