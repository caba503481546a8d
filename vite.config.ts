import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { demoApi } from './demo/server/api.ts';
import { sourceAlias } from './scripts/source-alias.mjs';
import { manualSite } from './site/serve.mjs';

export default defineConfig(({ mode }) => ({
  root: fileURLToPath(new URL('demo', import.meta.url)),
  // The tests start a server of their own, in the mode `test`. It must not rewrite the cache of one that `npm start` runs.
  cacheDir: fileURLToPath(new URL(`node_modules/.vite/demo-${mode}`, import.meta.url)),
  appType: 'mpa',
  resolve: { alias: sourceAlias },
  server: { host: '127.0.0.1' },
  plugins: [demoApi(process.env.DEMO_DATA ?? fileURLToPath(new URL('.demo-data', import.meta.url))), manualSite()],
}));
