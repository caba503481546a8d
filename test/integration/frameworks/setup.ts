import { chromium, type Browser, type Page } from 'playwright';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { chromiumOptions } from '../../support/browsers/find.mjs';
import { pack, useScratchFolder } from '../package/install.js';

/** The folder in which the tests of a file install their apps. */
export const scratch = useScratchFolder();
export let tarball: string;
/** Each test has a page of its own, and fails if that page throws, or logs an error or a warning. */
export let page: Page;

const HARMLESS = /^(Lit is in dev mode|Multiple versions of Lit)/;
let browser: Browser;
let complaints: string[];

beforeAll(async () => {
  [tarball, browser] = await Promise.all([pack(scratch), chromium.launch(chromiumOptions())]);
});
afterAll(() => browser?.close());

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 900, height: 800 } });
  complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    if (/error|warning/.test(message.type()) && !HARMLESS.test(message.text())) complaints.push(message.text());
  });
});
afterEach(async () => {
  await page.close();
  expect(complaints).toEqual([]);
});
