import { render } from '@lit-labs/ssr';
import { collectResult } from '@lit-labs/ssr/lib/render-result.js';
import '@ghost-ui/core';
import type { ChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { html } from 'lit';

/** Make `store` anew for each request, from that user's messages. */
export function renderChat(store: ChatRuntimeStore): Promise<string> {
  return collectResult(render(html`<ghost-chat .store=${store}></ghost-chat>`));
}
