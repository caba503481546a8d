import { defineConfig } from 'playwright/test';
import { chromiumOptions } from './test/support/browsers/find.mjs';

export default defineConfig({
  testDir: 'test/demo',
  snapshotPathTemplate: '{testDir}/screenshots/{arg}{ext}',
  globalSetup: './test/demo/build.ts',
  workers: 1,
  reporter: process.stdout.isTTY ? 'list' : 'dot',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: chromiumOptions(), viewport: { width: 1280, height: 800 } },
});
