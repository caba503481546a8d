import { css } from 'lit';
import { muted } from '../../shared/theme/tokens.js';

export const transcriptStyles = css`
  .messages {
    outline: none;
  }
  ghost-message-parts + ghost-message-parts {
    margin-block-start: 4px;
  }
  .button {
    margin-inline-start: -8px;
    color: ${muted};
  }
`;

export const requestsStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  :host([hidden]) {
    display: none;
  }
`;
