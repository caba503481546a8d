import { css } from 'lit';
import { border, muted, radius, surface, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    max-width: 100%;
  }
  img {
    display: block;
    max-width: min(100%, 28em);
    max-height: 24em;
    border-radius: ${radius};
  }
  .card {
    display: flex;
    align-items: center;
    gap: 10px;
    width: fit-content;
    max-width: min(100%, 22em);
    padding: 8px;
    padding-inline-end: 16px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: none;
    color: ${text};
    font: inherit;
    line-height: 1.35;
    text-align: start;
    text-decoration: none;
  }
  :is(a, button).card:hover {
    background: ${surface};
    cursor: pointer;
  }
  .badge {
    display: grid;
    flex: none;
    place-items: center;
    width: 38px;
    height: 38px;
    border-radius: calc(${radius} * 0.66);
    background: ${surface};
    color: ${muted};
  }
  .words {
    display: grid;
    justify-items: start;
  }
  .words > * {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .name {
    font-size: 0.875em;
    font-weight: 500;
  }
  .detail {
    color: ${muted};
    font-size: 0.8125em;
  }
`;
