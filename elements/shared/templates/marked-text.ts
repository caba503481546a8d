import { css, html } from 'lit';
import { endOf } from '../../../runtime/mentions.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import { link } from '../theme/tokens.js';

export interface MarkedText {
  readonly text: string;
  readonly mentions: readonly Mention[];
}

/** The text, with an element around each mention. */
export function renderMarked({ text, mentions }: MarkedText): unknown[] {
  let from = 0;
  const pieces = mentions.flatMap((mention) => {
    const before = text.slice(from, mention.start);
    from = endOf(mention);
    return [before, html`<span part="mention" class="mention">${mention.text}</span>`];
  });
  return [...pieces, text.slice(from)];
}

/** A mark takes no room, so that the text wraps as it does without one. */
export const mentionStyles = css`
  .mention {
    --tint: color-mix(in srgb, ${link} 18%, transparent);
    border-radius: 0.25em;
    background: var(--tint);
    box-shadow: 0 0 0 1.5px var(--tint);
    box-decoration-break: clone;
    -webkit-box-decoration-break: clone;
  }
  .marks {
    position: absolute;
    inset: 0;
    overflow: hidden auto;
    border: 0 solid transparent;
    color: transparent;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
    pointer-events: none;
    scrollbar-width: thin;
    scrollbar-color: transparent transparent;
    forced-color-adjust: none;
  }
  @media (forced-colors: active) {
    .mention {
      outline: 1px solid LinkText;
    }
  }
`;
