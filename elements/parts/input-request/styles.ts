import { css } from 'lit';
import { text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    color: ${text};
    line-height: 1.45;
    overflow-wrap: anywhere;
  }
`;
