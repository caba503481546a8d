import { css } from 'lit';
import { mono, muted } from '../../shared/theme/tokens.js';

export const styles = css`
  .words {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    column-gap: 8px;
    min-width: 0;
  }
  .heading {
    margin-block: 8px 4px;
    color: ${muted};
    font-size: 0.8125em;
  }
  .heading code {
    font-family: ${mono};
    overflow-wrap: anywhere;
  }
  .details .line {
    font-size: 0.8125em;
  }
  .heading:first-of-type {
    margin-top: 0;
  }
`;
