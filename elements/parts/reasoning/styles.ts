import { css } from 'lit';
import { muted } from '../../shared/theme/tokens.js';

export const styles = css`
  ghost-markdown {
    color: ${muted};
    font-size: 0.9375em;
  }
`;
