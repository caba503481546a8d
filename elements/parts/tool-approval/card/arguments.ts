import { html, nothing } from 'lit';
import { isRecord } from '../../../../runtime/equal.js';
import { revealHidden } from '../../value/reveal.js';

/** More arguments than this read better as one value than as a list. */
const MAX_LISTED = 40;

function renderValue(value: unknown) {
  return html`<ghost-value exact exportparts="value" .value=${value}></ghost-value>`;
}

function renderArgument([name, value]: [string, unknown]) {
  return html`
    <dt><bdi>${revealHidden(name)}</bdi></dt>
    <dd>${renderValue(value)}</dd>
  `;
}

export function renderArguments(input: unknown) {
  if (input === undefined) return nothing;
  const entries =
    isRecord(input) && Object.getPrototypeOf(input) === Object.prototype ? Object.entries(input) : undefined;
  if (!entries || entries.length > MAX_LISTED)
    return html`<div part="arguments" class="arguments">${renderValue(input)}</div>`;
  return entries.length ? html`<dl part="arguments" class="arguments">${entries.map(renderArgument)}</dl>` : nothing;
}
