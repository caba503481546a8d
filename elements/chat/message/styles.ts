import { css } from 'lit';
import { bubbleStyles } from '../../parts/message-parts/styles.js';
import { danger, muted, text } from '../../shared/theme/tokens.js';

export const styles = [
  bubbleStyles,
  css`
    :host {
      color: ${text};
      line-height: 1.6;
    }
    .system {
      color: ${muted};
      font-size: 0.875em;
    }
    .slotted {
      white-space: normal;
    }
    .author {
      display: flex;
      align-items: center;
      gap: 8px;
      margin-bottom: 4px;
      font-size: 0.875em;
      font-weight: 600;
    }
    .author img {
      width: 22px;
      height: 22px;
      border-radius: 50%;
      object-fit: cover;
    }
    .user .author {
      justify-content: flex-end;
    }

    .footer {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 0 8px;
      min-height: 32px;
      margin-top: 4px;
    }
    .user .footer {
      justify-content: flex-end;
    }
    .actions {
      display: flex;
      align-items: center;
      opacity: 0;
      transition: opacity 0.12s;
    }
    .assistant .actions {
      margin-inline-start: -7px;
    }
    .assistant ghost-branch-picker {
      margin-inline: -7px 3px;
    }
    .user ghost-branch-picker {
      order: 1;
      margin-inline-start: -8px;
    }
    .notes {
      display: flex;
      flex-wrap: wrap;
      gap: 0 10px;
      color: ${muted};
      font-size: 0.8125em;
    }
    .assistant .notes {
      order: -1;
    }
    .assistant .footer:has(.notes) > * {
      margin-inline-start: 0;
    }
    .fault {
      color: ${danger};
    }
    .notice {
      margin-top: 8px;
      color: ${text};
    }
    .actions.shown,
    .actions:focus-within,
    :host(:hover) .actions {
      opacity: 1;
    }
    @media (hover: none) {
      .actions {
        opacity: 1;
      }
    }
    @media print {
      .actions,
      ghost-branch-picker {
        visibility: hidden;
      }
    }
  `,
];
