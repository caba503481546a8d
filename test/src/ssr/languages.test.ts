import { render } from '@lit-labs/ssr';
import { collectResult } from '@lit-labs/ssr/lib/render-result.js';
import '@ghost-ui/core';
import { arabic, registerStrings } from '@ghost-ui/core/languages';
import { html } from 'lit';
import { expect, it } from 'vitest';

it('renders in the language of the outermost element, once its pack is registered', async () => {
  const page = () => collectResult(render(html`<ghost-chat lang="ar"></ghost-chat>`));
  expect(await page()).toContain('Ask anything');
  registerStrings('ar', arabic);
  expect(await page()).toContain(arabic.placeholder);
});

it('draws a question, and leaves the other views that load on first need to the browser', async () => {
  const request = { type: 'input-request', requestId: 'r', revision: 0, prompt: 'Which city?', state: 'pending' };
  const page = html`<ghost-input-request .request=${request}></ghost-input-request><ghost-thread-list></ghost-thread-list><ghost-launcher open></ghost-launcher><ghost-composer attachments></ghost-composer><ghost-feedback></ghost-feedback><ghost-branch-picker count="2"></ghost-branch-picker>`;
  const markup = await collectResult(render(page));
  for (const text of ['Which city?', '<form', 'Attach files', 'Good reply', 'Version 1 of 2'])
    expect(markup).toContain(text);
  expect(markup).not.toContain('New chat');
});
