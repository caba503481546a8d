import { css, html } from 'lit';
import { text } from '../../shared/theme/tokens.js';
import { revealName } from '../value/reveal.js';
import type { CallDescription } from './describe-call.js';

/** A call's label on one line. Its target is isolated, so that a path reads correctly in a sentence that runs right to left. */
export function renderLabel({ label, target }: CallDescription) {
  const at = target ? label.lastIndexOf(target) : -1;
  if (at < 0) return html`<bdi class="name">${revealName(label)}</bdi>`;
  const [before, after] = [label.slice(0, at), label.slice(at + target!.length)].map(revealName);
  return html`<span class="name">${before}<bdi class="target">${revealName(target!)}</bdi>${after}</span>`;
}

export const labelStyles = css`
  .name {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  bdi.name,
  .target {
    color: ${text};
  }
`;
