import { expect } from 'playwright/test';
import { serve } from '../integration/backends/support/loopback.ts';
import { test as base } from './fixtures.ts';

const seen = [];

const test = base.extend({
  env: [
    async ({}, use) => {
      const model = await serve(async (request) => {
        seen.push([request.headers.get('authorization'), (await request.json()).model]);
        const chunk = { choices: [{ index: 0, delta: { content: 'Hello from outside.' }, finish_reason: 'stop' }] };
        return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`, {
          headers: { 'content-type': 'text/event-stream' },
        });
      });
      await use({ MODEL_BASE_URL: `${model.url}/v1`, MODEL_NAME: 'tiny', MODEL_API_KEY: 'test-key' });
      await model.close();
    },
    { scope: 'worker' },
  ],
});

test('environment variables point the demo at an OpenAI-compatible model', async ({ page, chat }) => {
  await page.goto('/');
  await expect(page.getByText('Replies come from tiny.')).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Model' })).toHaveCount(0);
  await chat.send('Hi');
  await expect(chat.transcript).toContainText('Hello from outside.');
  expect(seen).toEqual([['Bearer test-key', 'tiny']]);
});
