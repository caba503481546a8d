import { css } from 'lit';
import { muted } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    position: relative;
    display: inline-flex;
    align-items: center;
    vertical-align: top;
  }
  span {
    color: ${muted};
    font-size: 0.8125em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .button.quiet.square {
    width: 26px;
  }
  .previous:dir(ltr) .icon,
  .next:dir(rtl) .icon {
    scale: -1 1;
  }
`;
