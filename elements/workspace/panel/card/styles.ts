import { css } from 'lit';
import { border, hover, muted, radius, surface, text } from '../../../shared/theme/tokens.js';

export const styles = css`
  :host {
    padding-block: 2px;
  }
  button {
    display: flex;
    align-items: center;
    gap: 12px;
    width: 24em;
    max-width: 100%;
    margin: 0;
    padding: 10px 12px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: none;
    color: ${text};
    font: inherit;
    line-height: 1.35;
    text-align: start;
    cursor: pointer;
  }
  button:hover {
    background: ${hover};
  }
  button[aria-expanded='true'] {
    border-color: ${muted};
  }
  .badge {
    display: grid;
    flex: none;
    place-items: center;
    width: 40px;
    height: 40px;
    border-radius: calc(${radius} * 0.66);
    background: ${surface};
  }
  .words {
    display: grid;
    flex: 1;
    justify-items: start;
    grid-template-columns: minmax(0, 1fr);
  }
  .title {
    max-width: 100%;
    overflow: hidden;
    font-size: 0.9375em;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .details {
    color: ${muted};
    font-size: 0.8125em;
  }
  .chevron {
    color: ${muted};
  }
  .chevron:dir(rtl) {
    scale: -1 1;
  }
`;
