import type { GhostChat, GhostFeedback } from '@ghost-ui/core';
import { html } from 'lit';

export function addFeedback(chat: GhostChat, ratings: Map<string, GhostFeedback['value']>) {
  chat.renderers = {
    actions: ({ message: { id, actor } }) =>
      actor === 'assistant' ? html`<ghost-feedback message-id=${id} .value=${ratings.get(id)}></ghost-feedback>` : null,
  };
  chat.addEventListener('ghost-feedback', ({ target, detail }) => {
    ratings.set(detail.messageId!, detail.value);
    (target as GhostFeedback).value = detail.value;
  });
}
