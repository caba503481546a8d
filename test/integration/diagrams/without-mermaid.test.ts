import { render } from '@lit-labs/ssr';
import { collectResult } from '@lit-labs/ssr/lib/render-result.js';
import { html } from 'lit';
import { afterAll, beforeAll, expect, test } from 'vitest';
import '@ghost-ui/core/elements/markdown';
import { startSite } from './site.js';

let site: Awaited<ReturnType<typeof startSite>>;
beforeAll(async () => void (site = await startSite('plain.ts')));
afterAll(() => site.stop());

const TEXT = [
  '# Title\n\nSome **bold** <script>text</script> &copy; $\\color{red}{x^2}$',
  '| a | b |\n|:-:|--:|\n| c | d |',
  '```js\nreturn "<b>";\n```',
  Array.from({ length: 40 }, (_, index) => `- Item ${index}`).join('\n'),
].join('\n\n');
const EMPTY = '<ghost-markdown></ghost-markdown>';

test('bundles without Mermaid, and fetches colours, math and entities each on first need', async () => {
  const { set } = await site.open({ body: EMPTY });
  // The bundler's own helpers are a chunk too.
  const loaded = () => site.requests.flatMap((url) => /^\/assets\/(?!rolldown)([a-z]+)/.exec(url)?.[1] ?? []);
  await set({ text: '**a** &amp; $5\n\n```\nb\n```' });
  const atFirst = loaded();
  expect(atFirst).toContain('rich');
  for (const text of ['```js\na\n```', '$a$', '&copy;']) await set({ text });
  expect(loaded().slice(atFirst.length)).toEqual(['highlight', 'math', 'entities']);
});

test('is fully styled under a strict policy with Trusted Types', async () => {
  const policy = "default-src 'self'; require-trusted-types-for 'script'";
  const { page, problems, set } = await site.open({ body: EMPTY, policy });
  await set({ text: TEXT });
  const style = (selector: string, name: string) =>
    page
      .locator(selector)
      .last()
      .evaluate((node, property) => getComputedStyle(node).getPropertyValue(property), name);
  expect(await style('td', 'text-align')).toMatch(/right/);
  expect(await style('.keyword', 'color')).toBe('rgb(166, 38, 164)');
  expect(await style('mi', 'color')).toBe('rgb(255, 0, 0)');
  expect(problems).toEqual([]);
});

test('renders on the server, reads with scripts off, and is not doubled when it hydrates', async () => {
  const body = await collectResult(render(html`<ghost-markdown text=${TEXT}></ghost-markdown>`));
  for (const javaScriptEnabled of [false, true]) {
    const { page, problems, set } = await site.open({ body, javaScriptEnabled });
    if (javaScriptEnabled) await set({});
    expect(await page.locator('h1').allInnerTexts()).toEqual(['Title']);
    expect(await page.locator('p').innerText()).toContain('Some bold <script>text</script>');
    expect(await page.locator('pre').allInnerTexts()).toEqual(['return "<b>";']);
    expect(await page.getByRole('listitem').count()).toBe(40);
    if (javaScriptEnabled) expect(await page.locator('math').count()).toBe(1);
    expect(problems).toEqual([]);
  }
});
