import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { build, useBrowser } from '../../src/connect/site.js';

const pathOf = (name: string) => fileURLToPath(new URL(`example-${name}`, import.meta.url));
const open = useBrowser();
beforeAll(build);

test("the widget in the docs talks to the page's endpoint, in the brand's look", async () => {
  const { page, chat } = await open(readFileSync(pathOf('widget.html'), 'utf8'), {
    scripts: [],
    async prepare(page) {
      for (const name of ['brand.css', 'widget.js'])
        await page.route(`**/assets/${name}`, (route) => route.fulfill({ path: pathOf(name) }));
      await page.route('**/api/reply', (route) => route.fulfill({ body: `About "${route.request().postData()}"` }));
    },
  });
  const styleOf = (part: string, name: string) =>
    page.locator(`[part~=${part}]`).evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), name);

  await page.getByRole('button', { name: 'Support' }).waitFor();
  expect(await styleOf('launcher', 'background-color')).toBe('rgb(109, 53, 214)');
  await page.getByRole('button', { name: 'Support' }).click();
  await chat.button('Where is my order?').click();
  await chat.shows('About "Where is my order?"');
  expect(await styleOf('bubble', 'border-end-end-radius')).toBe('2px');
});
