import { css } from 'lit';
import { muted } from '../../shared/theme/tokens.js';

/** A name above its details, as cards and the picture view show them. */
export const nameStyles = css`
  .words > * {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .name {
    font-size: 0.875em;
    font-weight: 500;
  }
  .detail {
    color: ${muted};
    font-size: 0.8125em;
  }
`;
