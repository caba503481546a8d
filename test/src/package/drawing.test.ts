// The element tests run on the source, and users get dist/, whose templates are minified. Both must draw the same.
import { join, relative } from 'node:path';
import { chromium, type Page } from 'playwright';
import { build as bundle } from 'rolldown';
import { afterAll, expect, test, vi } from 'vitest';
import { root } from '../../../scripts/build/entries.mjs';
import { chromiumOptions } from '../../support/browsers/find.mjs';
import { build } from '../connect/site.js';

const useDist = {
  name: 'use-dist',
  resolveId(id: string, importer = '') {
    const path = relative(root, join(importer, '..', id));
    return id.startsWith('.') && /^(src|elements|runtime)\b/.test(path) ? join(root, 'dist', path) : null;
  },
};

const [browser] = await Promise.all([chromium.launch(chromiumOptions()), build()]);
afterAll(() => browser.close());

async function openGallery(folder: 'dist/elements' | 'elements'): Promise<Page> {
  const { output } = await bundle({
    input: join(import.meta.dirname, 'drawing.ts'),
    tsconfig: join(root, 'tsconfig.json'),
    platform: 'browser',
    external: ['mermaid'],
    plugins: folder === 'elements' ? [] : [useDist],
    write: false,
    logLevel: 'silent',
    output: { codeSplitting: false },
  });
  const elementModules = output[0].moduleIds
    .map((id) => relative(root, id))
    .filter((path) => /^(dist.)?elements/.test(path));
  expect(elementModules.length).toBeGreaterThan(0);
  expect(elementModules.filter((path) => !path.startsWith(join(folder)))).toEqual([]);

  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 640, height: 900 } });
  await page.clock.setFixedTime(Date.UTC(2027, 0, 1));
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }));
  // A picture that fails to load turns into a card, perhaps before a state has clicked it.
  for (const name of ['coast.svg', 'chime.wav'])
    await page.route(`**/${name}`, (route) => route.fulfill({ path: join(root, 'demo/gallery', name) }));
  await page.goto('http://localhost/');
  await page.addStyleTag({ path: join(root, 'demo/gallery/stage.css') });
  await page.addScriptTag({ type: 'module', content: output[0].code });
  await page.waitForFunction('window.draw');
  return page;
}

const pages = await Promise.all([openGallery('elements'), openGallery('dist/elements')]);
const exhibits = await pages[0].evaluate(() => window.stateNames);

test.for(exhibits)('each state of $tag has the same text, layout and style rules', async ({ tag, names }) => {
  for (const name of names) {
    await Promise.all(pages.map((page) => page.evaluate(([tag, name]) => window.draw(tag, name), [tag, name])));
    // A state may still be settling on one of the pages.
    await vi.waitFor(async () => {
      const [fromSource, fromDist] = await Promise.all(pages.map((page) => page.evaluate(() => window.describe())));
      expect(fromSource.length).toBeGreaterThan(1);
      expect(fromDist, name).toEqual(fromSource);
    }, 10_000);
  }
});
