import { css } from 'lit';
import { background, border, radius, text } from '../../shared/theme/tokens.js';

// The button's `z-index` is above Bootstrap's fixed headers (1030), and below its dialogs (from 1040).
export const styles = css`
  :host {
    position: fixed;
    z-index: 1035;
    bottom: 20px;
    inset-inline-end: 20px;
    color: ${text};
  }
  .launcher {
    display: flex;
    width: 56px;
    height: 56px;
    padding: 0;
    border-radius: 50%;
    font-size: 22px;
    box-shadow: 0 4px 16px rgb(0 0 0 / 20%);
  }
  .panel {
    position: absolute;
    inset-block: auto 68px;
    inset-inline: auto 0;
    display: flex;
    flex-direction: column;
    width: min(25em, 100vw - 40px);
    height: min(40em, 100dvh - 108px);
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.66);
    background: ${background};
    color: inherit;
    box-shadow: 0 12px 40px rgb(0 0 0 / 16%);
  }
  .panel > :is(p, .notice) {
    margin: 14px 16px;
  }
  [inert] {
    visibility: hidden;
  }
  @media print {
    :host {
      display: none;
    }
  }
`;
