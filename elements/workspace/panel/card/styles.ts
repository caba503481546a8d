import { css } from 'lit';
import { hover, muted } from '../../../shared/theme/tokens.js';

export const styles = css`
  :host {
    padding-block: 2px;
  }
  .card {
    gap: 12px;
    width: 24em;
    max-width: 100%;
    margin: 0;
    padding: 10px 12px;
    cursor: pointer;
  }
  .card:hover {
    background: ${hover};
  }
  .card[aria-expanded='true'] {
    border-color: ${muted};
  }
  .words {
    flex: 1;
  }
  .name {
    font-size: 0.9375em;
  }
  .chevron {
    color: ${muted};
  }
  .chevron:dir(rtl) {
    scale: -1 1;
  }
`;
