import { css } from 'lit';
import { accent, border, hover, link, muted, onAccent, radius, text } from './tokens.js';

/** Every element starts with these. */
export const baseStyles = css`
  :host {
    display: block;
    box-sizing: border-box;
    min-width: 0;
  }
  /* The font is the page's, but not how the page lays text out. A rule that names the element still wins. */
  :host {
    white-space: normal;
    word-break: normal;
    text-align: start;
    text-indent: 0;
    text-shadow: none;
    text-transform: none;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid ${link};
    outline-offset: 2px;
  }
  .icon {
    flex: none;
    width: 1.125em;
    height: 1.125em;
    overflow: visible;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
    user-select: none;
    -webkit-user-select: none;
  }
  /* Paper is white and backgrounds are not printed, so the default light colours replace any theme. */
  @media print {
    :host {
      color-scheme: light !important;
      --ghost-text: initial !important;
      --ghost-background: initial !important;
      --ghost-muted: initial !important;
      --ghost-surface: initial !important;
      --ghost-border: initial !important;
      --ghost-accent: initial !important;
      --ghost-on-accent: initial !important;
      --ghost-bubble: initial !important;
      --ghost-on-bubble: initial !important;
      --ghost-link: initial !important;
      --ghost-danger: initial !important;
      --ghost-success: initial !important;
      --ghost-code-comment: initial !important;
      --ghost-code-keyword: initial !important;
      --ghost-code-literal: initial !important;
      --ghost-code-name: initial !important;
      --ghost-code-string: initial !important;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;

/** `.button` on a native button, with `.primary`, `.quiet` and `.square` as variants. */
export const buttonStyles = css`
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 0.4em;
    min-height: 36px;
    margin: 0;
    padding: 0 16px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.5);
    background: none;
    color: ${text};
    font: inherit;
    font-size: 0.875em;
    font-weight: 500;
    line-height: 1.25;
    cursor: pointer;
    user-select: none;
    -webkit-user-select: none;
  }
  .button:hover {
    background: ${hover};
  }
  .button.primary {
    border-color: transparent;
    background: ${accent};
    color: ${onAccent};
  }
  .button.primary:hover {
    background: color-mix(in srgb, ${accent} 86%, ${onAccent});
  }
  .button.quiet {
    min-height: 32px;
    padding: 0 8px;
    border-color: transparent;
    border-radius: calc(${radius} * 0.66);
    color: ${muted};
  }
  .button.quiet:hover {
    color: ${text};
  }
  .button.square {
    width: 36px;
    padding: 0;
    font-size: 1em;
  }
  .button.quiet.square {
    width: 32px;
  }
  .button[aria-disabled='true'] {
    opacity: 0.4;
    cursor: not-allowed;
  }
  @media print {
    .button {
      visibility: hidden;
    }
  }
  @media (forced-colors: active) {
    .button[aria-disabled='true'] {
      color: GrayText;
      opacity: 1;
    }
  }
`;
