import { css } from 'lit';

export const styles = css`
  :host {
    display: inline-flex;
    vertical-align: top;
  }
  .down {
    rotate: 180deg;
  }
  [aria-pressed='true'] .icon {
    fill: currentColor;
  }
`;
