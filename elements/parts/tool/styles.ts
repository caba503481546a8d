import { css } from 'lit';
import { muted, text } from '../../shared/theme/tokens.js';

export const styles = css`
  .words {
    display: flex;
    flex-wrap: wrap;
    column-gap: 8px;
    min-width: 0;
  }
  .name {
    overflow: hidden;
    color: ${text};
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .heading {
    margin-block: 8px 4px;
    color: ${muted};
    font-size: 0.8125em;
  }
  .heading:first-of-type {
    margin-top: 0;
  }
`;
