// Compares the gallery's main states with the pictures in ./screenshots. `npm run screenshots` draws those anew.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect } from 'playwright/test';
import { chromiumOptions } from '../support/browsers/find.mjs';
import { test } from './fixtures.ts';

const SHOTS = [
  { file: 'conversation', tag: 'ghost-chat', name: 'Conversation' },
  { file: 'approval-dark', tag: 'ghost-chat', name: 'Waiting for approval', scheme: 'dark' },
  { file: 'empty', tag: 'ghost-chat', name: 'Empty' },
  { file: 'error-narrow', tag: 'ghost-chat', name: 'Server error', width: 360 },
  { file: 'confirm-narrow-rtl', tag: 'ghost-chat', name: 'Asking before a retry', width: 360, dir: 'rtl' },
  { file: 'versions', tag: 'ghost-message', name: 'Versions' },
  { file: 'code-dark', tag: 'ghost-markdown', name: 'Code', scheme: 'dark' },
  { file: 'form', tag: 'ghost-input-request', name: 'Form' },
];

const fontFile = (path) => readFileSync(createRequire(import.meta.url).resolve(path), 'base64');
const FONTS = {
  'Pinned Sans': fontFile('@fontsource-variable/inter/files/inter-latin-wght-normal.woff2'),
  'Pinned Mono': fontFile('@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2'),
};

// The machine's font settings must not reach the pictures.
const env = { ...process.env, FONTCONFIG_FILE: fileURLToPath(new URL('fonts.conf', import.meta.url)) };
const launchOptions = { ...chromiumOptions(), env };
launchOptions.args.push('--font-render-hinting=none', '--disable-lcd-text');
test.use({ fromSource: true, launchOptions, locale: 'en-GB', timezoneId: 'UTC' });
test.skip(process.platform !== 'linux', 'Other systems draw the same fonts differently.');

/** Runs in the page. It draws one state alone, so that no other card can shift it by part of a pixel. */
async function drawAlone({ tag, name, width = 640, dir = 'ltr', fonts }) {
  const [mountPath, statesPath] = ['/gallery/mount.ts', '/gallery/states/index.ts'];
  const [{ mount, reach }, { exhibits }] = await Promise.all([import(mountPath), import(statesPath)]);
  for (const [family, data] of Object.entries(fonts)) {
    document.fonts.add(await new FontFace(family, `url(data:font/woff2;base64,${data})`, { weight: '100 900' }).load());
  }
  const stage = Object.assign(document.createElement('div'), { id: 'shot', dir });
  stage.style.cssText = `box-sizing: border-box; width: ${width}px; font-family: 'Pinned Sans'; --ghost-font-mono: 'Pinned Mono'`;
  document.body.replaceChildren(stage);
  const state = exhibits.find((exhibit) => exhibit.tag === tag).states.find((each) => each.name === name);
  await mount(stage, tag, state);
  await reach(stage, state);
}

for (const { file, scheme = 'light', ...shot } of SHOTS) {
  test(`${shot.tag} "${shot.name}" looks like ${file}.png`, async ({ page }) => {
    await page.emulateMedia({ colorScheme: scheme as 'light' | 'dark', reducedMotion: 'reduce' });
    await page.clock.setFixedTime('2026-05-08T12:00:00Z');
    await page.goto('/gallery.html#ghost-button');
    await page.evaluate(drawAlone, { ...shot, fonts: FONTS });
    // Lazy code, such as the highlighter, arrives after the state first shows.
    await page.waitForLoadState('networkidle');
    await expect(page.locator('#shot')).toHaveScreenshot(`${file}.png`, { maxDiffPixels: 20 });
  });
}
