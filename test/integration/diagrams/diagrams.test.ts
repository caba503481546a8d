import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSite } from './site.js';

let site: Awaited<ReturnType<typeof startSite>>;
beforeAll(async () => void (site = await startSite('example.ts', ['mermaid'])));
afterAll(() => site.stop());

const fence = (source: string) => `\`\`\`mermaid\n${source}\n\`\`\`\n`;

test('draws a diagram as an image, once its fence has closed', async () => {
  const { page, problems, set } = await site.open();
  await set({});
  const image = page.getByRole('img', { name: 'Diagram' });
  expect(decodeURIComponent((await image.getAttribute('src'))!)).toContain('Answer');
  expect(await image.evaluate((img: HTMLImageElement) => img.decode().then(() => img.naturalWidth))).toBeGreaterThan(
    100,
  );
  expect(await page.locator('pre').isVisible()).toBe(false);

  const text = fence('sequenceDiagram\n  A->>B: one<br>two');
  await set({ streaming: true, text: text.slice(0, -4) });
  expect(await image.count()).toBe(0);
  await set({ text });
  await image.evaluate((img: HTMLImageElement) => img.decode());
  expect(problems).toEqual([]);
});

test('leaves the source when the diagram is wrong or the feature is off', async () => {
  const { page, problems, set } = await site.open();
  for (const properties of [
    { text: fence('flowchart ???') },
    { text: fence('flowchart LR\n a-->b'), markdownFeatures: 'math' },
  ]) {
    await set(properties);
    expect(await page.locator('pre').innerText()).toContain('flowchart');
    expect(await page.locator('img, body > div, body > svg').count()).toBe(0);
  }
  expect(problems).toEqual([]);
});

test('makes no request and runs no script for a diagram', async () => {
  const { page, set } = await site.open();
  for (const source of [
    'flowchart LR\n A@{ img: "/leak" }',
    "flowchart LR\n A[\"<img src='/leak' onerror='window.ran=1'>\"]",
    'flowchart LR\n A["<img/src=\'/leak\'> $$x$$"]',
    'flowchart LR\n A\n style A fill:url(/leak)',
    '%%{init: {"themeCSS": "*{background:url(/leak)}"}}%%\nflowchart LR\n A',
    'sequenceDiagram\n participant A\n properties A: {"icon": "/leak"}\n A->>A: a',
    'flowchart LR\n A["![a](/leak)"]\n click A call eval("window.ran=1")',
  ]) {
    await set({ text: fence(source) });
  }
  await page.evaluate(() => fetch('/last').then(() => {}));
  expect(site.requests.filter((url) => url.includes('leak'))).toEqual([]);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});

test('leaves the source readable where the policy refuses the image', async () => {
  const { page, set } = await site.open({ policy: "default-src 'self'" });
  await set({});
  expect(await page.getByText('Question --> Answer').isVisible()).toBe(true);
  expect(await page.locator('img, body > :not(ghost-markdown)').count()).toBe(0);
});

test('draws with Trusted Types required', async () => {
  const { page, set } = await site.open({ policy: "require-trusted-types-for 'script'" });
  await set({});
  expect(decodeURIComponent((await page.getByRole('img').getAttribute('src'))!)).toContain('Answer');
});
