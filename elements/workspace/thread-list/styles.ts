import { css } from 'lit';
import { text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    display: flex;
    flex-direction: column;
    height: 100%;
    max-height: 100dvh;
    color: ${text};
  }
`;
