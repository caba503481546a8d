import { css } from 'lit';
import { danger } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    display: inline-flex;
    align-items: center;
  }
  /* In flow, so that no ancestor need be positioned: a long reply has many of these, and each layer costs in every frame. */
  .unseen {
    position: static;
    margin-inline-end: -1px;
  }
  .failure {
    color: ${danger};
    font-size: 0.8125em;
  }
`;
