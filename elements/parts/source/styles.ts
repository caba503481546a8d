import { css } from 'lit';
import { hover, muted, radius, text } from '../../shared/theme/tokens.js';

/** The round number that a source and its citations share. */
export const numberStyles = css`
  .number {
    display: inline-block;
    flex: none;
    min-width: 1.7em;
    margin: 0;
    padding: 0 0.4em;
    border: 1px solid transparent;
    border-radius: ${radius};
    background: ${hover};
    color: ${text};
    font: inherit;
    font-size: 11px;
    font-weight: 500;
    line-height: 1.5;
    text-align: center;
  }
`;

export const styles = [
  numberStyles,
  css`
    .source {
      display: flex;
      align-items: baseline;
      gap: 8px;
      padding-block: 4px;
      font-size: 0.875em;
      line-height: 1.45;
      overflow-wrap: anywhere;
    }
    .title {
      margin-inline-end: 4px;
      color: ${text};
      font-weight: 500;
      text-decoration-color: ${muted};
      text-decoration-thickness: 1px;
      text-underline-offset: 3px;
    }
    .host,
    p {
      color: ${muted};
    }
    p {
      margin: 2px 0 0;
    }
  `,
];
