import { css } from 'lit';
import { background, hover, link, muted, radius, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    position: relative;
    display: inline-flex;
    max-width: 100%;
    vertical-align: middle;
  }
  /* A native select is as wide as its longest option, so it lies unseen over a box that fits the chosen one. */
  select {
    position: absolute;
    z-index: 1;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    appearance: none;
    background: ${background};
    color: ${text};
    font: inherit;
    opacity: 0;
    cursor: pointer;
  }
  .control {
    display: flex;
    align-items: center;
    gap: 4px;
    min-width: 0;
    min-height: 36px;
    padding-inline: 10px 8px;
    border-radius: calc(${radius} * 1.5);
    color: ${muted};
    font-size: 0.875em;
    font-weight: 500;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .icon {
    width: 1em;
    height: 1em;
    rotate: 90deg;
  }
  select:enabled:hover + .control {
    background: ${hover};
    color: ${text};
  }
  select:focus-visible + .control {
    outline: 2px solid ${link};
  }
  select:disabled {
    cursor: not-allowed;
  }
  select:disabled + .control {
    opacity: 0.4;
  }
  @media (forced-colors: active) {
    .control {
      border: 1px solid ButtonText;
    }
    select:disabled + .control {
      color: GrayText;
      opacity: 1;
    }
  }
`;
