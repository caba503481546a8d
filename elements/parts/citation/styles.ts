import { css } from 'lit';
import { numberStyles } from '../source/styles.js';
import { accent, background, border, onAccent, radius, text } from '../../shared/theme/tokens.js';

export const styles = [
  numberStyles,
  css`
    :host {
      display: inline;
    }
    .number {
      margin-inline-start: 3px;
      vertical-align: 0.15em;
    }
    button {
      cursor: pointer;
    }
    /* Each layout gathers all named anchors, so only an open mark has a name. */
    button:has(+ :popover-open) {
      anchor-name: --mark;
    }
    button.number:hover,
    button.number:has(+ :popover-open) {
      background: ${accent};
      color: ${onAccent};
    }
    [popover] {
      width: max-content;
      max-width: min(22em, 100vw - 32px);
      padding: 8px 14px;
      border: 1px solid ${border};
      border-radius: ${radius};
      background: ${background};
      color: ${text};
      box-shadow: 0 6px 24px rgb(0 0 0 / 14%);
      font-size: medium;
      font-style: normal;
      font-weight: 400;
      white-space: normal;
    }
    @supports (position-area: bottom) {
      [popover] {
        inset: auto;
        margin: 6px;
        position-anchor: --mark;
        position-area: bottom;
        position-try-fallbacks: flip-block;
      }
    }
  `,
];
