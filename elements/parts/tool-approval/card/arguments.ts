import { html, nothing } from 'lit';
import type { CallText } from './call-text.js';

function renderValue(content: unknown) {
  return html`<pre part="value" dir="ltr">${content}</pre>`;
}

function renderRow([name, value]: readonly [unknown, unknown]) {
  return html`
    <dt><bdi>${name}</bdi></dt>
    <dd>${renderValue(value)}</dd>
  `;
}

export function renderArguments({ rows, value }: CallText) {
  if (!rows) return html`<div part="arguments" class="arguments">${renderValue(value)}</div>`;
  return rows.length ? html`<dl part="arguments" class="arguments">${rows.map(renderRow)}</dl>` : nothing;
}
