import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { demoApi } from './demo/server/api.ts';
import { sourceAlias } from './scripts/source-alias.mjs';

export default defineConfig({
  root: fileURLToPath(new URL('demo', import.meta.url)),
  appType: 'mpa',
  resolve: { alias: sourceAlias },
  server: { host: '127.0.0.1' },
  plugins: [demoApi()],
});
