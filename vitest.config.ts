import * as svelteCompiler from 'svelte/compiler';
import { defineConfig } from 'vitest/config';
import { serverAlias, sourceAlias } from './scripts/source-alias.mjs';
import { sveltePlugin } from './test/support/svelte-plugin.mjs';

const project = (name: string, include: string[], timeout: number) => ({
  resolve: { alias: [serverAlias, ...sourceAlias] },
  plugins: [sveltePlugin(svelteCompiler)],
  test: {
    name,
    include,
    testTimeout: timeout,
    hookTimeout: timeout,
    expect: { poll: { timeout: 20_000, interval: 10 } },
  },
});

export default defineConfig({
  test: {
    reporters: process.stdout.isTTY ? 'default' : 'dot',
    projects: [
      project('node', ['test/{runtime,src,docs}/**/*.test.ts'], 60_000),
      project('integration', ['test/integration/**/*.test.ts'], 600_000),
    ],
  },
});
