// Builds the manual to static files: node site/build.mjs [--out FOLDER] [--base /PATH/]
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build as buildPage } from 'vite';
import { build as buildSite } from 'vitepress';
import { root } from '../scripts/build/entries.mjs';
import { sourceAlias } from '../scripts/source-alias.mjs';

const { out, base } = parseArgs({
  options: { out: { type: 'string', default: join(root, 'site/dist') }, base: { type: 'string', default: '/' } },
}).values;

await buildSite(join(root, 'site'), { outDir: resolve(out), base });

// The page that each live example is framed from.
await buildPage({
  configFile: false,
  logLevel: 'warn',
  root: join(root, 'demo'),
  base: './',
  resolve: { alias: sourceAlias },
  build: {
    outDir: resolve(out, 'live'),
    emptyOutDir: true,
    // The minifier would rewrite `light-dark()` to a form that ignores the scheme that the site sets from a script.
    cssMinify: false,
    rolldownOptions: { input: join(root, 'demo/example.html') },
  },
});
