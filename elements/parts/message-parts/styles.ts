import { css } from 'lit';
import { radius, surface, text } from '../../shared/theme/tokens.js';

export const bubbleStyles = css`
  .bubble {
    width: fit-content;
    max-width: 80%;
    margin-inline-start: auto;
    padding: 9px 16px;
    border: 1px solid transparent;
    border-radius: calc(${radius} * 1.5);
    background: var(--ghost-bubble, ${surface});
    color: var(--ghost-on-bubble, ${text});
    line-height: 1.5;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }
`;

export const styles = [
  bubbleStyles,
  css`
    .parts > * + * {
      margin-top: 12px;
    }
    .parts > :is(ghost-reasoning, ghost-activity) + :is(ghost-activity, div:not([part])) {
      margin-top: 2px;
    }
    .as-typed {
      white-space: pre-wrap;
      unicode-bidi: plaintext;
    }
    .notice {
      white-space: normal;
    }
    .unformatted {
      max-height: 20em;
      overflow-y: auto;
    }
    .custom {
      display: block;
    }
    .user {
      display: flex;
      flex-direction: column;
      align-items: flex-end;
    }
    .user > * + * {
      margin-top: 6px;
    }
    .user > .bubble {
      margin-inline: 0;
    }
    .user > :is(.custom, ghost-file) {
      max-width: 100%;
    }
  `,
];
