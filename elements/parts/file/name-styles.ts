import { css } from 'lit';
import { muted } from '../../shared/theme/tokens.js';

/** A file's name above its details, as the card and the picture view both show them. */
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
