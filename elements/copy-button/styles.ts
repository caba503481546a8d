import { css } from 'lit';
import { danger } from '../theme/tokens.js';

export const styles = css`
  :host { position: relative; display: inline-flex; align-items: center; }
  .failure { color: ${danger}; font-size: 0.8125em; }
`;
