import { css } from 'lit';
import { muted, text } from '../../shared/theme/tokens.js';

export const styles = css`
  .name {
    overflow: hidden;
    color: ${text};
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .outcome {
    flex: none;
    max-width: min(20em, 50vw);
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
