import { css } from 'lit';
import { background, border, danger, muted, radius, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    display: inline-flex;
    vertical-align: middle;
  }
  .button {
    font-size: 0.8125em;
    font-weight: normal;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .button.quiet.full {
    color: ${danger};
  }
  .icon {
    rotate: -90deg;
    stroke-width: 3.5;
    stroke-linecap: butt;
  }
  .track {
    opacity: 0.25;
  }
  [popover] {
    position: absolute;
    inset: 0 auto auto 0;
    margin: 0;
    padding: 10px 14px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${background};
    box-shadow: 0 4px 16px rgb(0 0 0 / 0.12);
    color: ${text};
    font-size: 0.8125em;
    line-height: 1.7;
    white-space: nowrap;
  }
  [popover]:not(.placed) {
    opacity: 0;
  }
  dl {
    display: grid;
    grid-template-columns: auto auto;
    column-gap: 24px;
    margin: 0;
  }
  dd {
    margin: 0;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  .within {
    color: ${muted};
  }
  dt.within {
    padding-inline-start: 12px;
  }
`;
