import { css } from 'lit';
import { mono, radius, surface } from '../../shared/theme/tokens.js';

export const styles = css`
  pre {
    margin: 0;
    font: 0.8125em / 1.6 ${mono};
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
    max-height: 22em;
    padding: 8px 12px;
    overflow: auto;
    border-radius: calc(${radius} * 0.66);
    background: ${surface};
    scrollbar-width: thin;
  }
  /* Unlike a block, this adds no line break to copied text. */
  pre > span {
    display: inline-block;
    width: 100%;
    vertical-align: top;
    contain: paint;
  }
  @media print {
    pre {
      max-height: none;
    }
    pre > span {
      display: inline;
    }
  }
  .button {
    min-height: 28px;
    margin-top: 6px;
  }
`;
