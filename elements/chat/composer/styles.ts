import { css } from 'lit';
import { background, border, muted, radius, text } from '../../shared/theme/tokens.js';

export const styles = css`
  /* Where room is short, the notices, the files and the text shrink and scroll, so that Send stays on screen. */
  :host,
  .card {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  :host {
    max-height: calc(100dvh - 16px);
    color: ${text};
  }
  .notice {
    flex-shrink: 4;
    min-height: 42px;
    margin-bottom: 8px;
    overflow: hidden auto;
  }
  .text-box {
    min-height: calc(1.5em + 12px);
    overflow: hidden;
  }
  .card {
    position: relative;
    padding: 10px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 2);
    background: light-dark(${background}, color-mix(in srgb, ${text} 6%, ${background}));
    box-shadow: 0 2px 12px rgb(0 0 0 / 5%);
    cursor: text;
    transition: border-color 0.12s;
  }
  .card:has(textarea:focus) {
    border-color: color-mix(in srgb, ${text} 46%, ${background});
  }
  .row {
    display: flex;
    flex: none;
    align-items: center;
    gap: 4px;
    min-height: 36px;
    margin-top: 2px;
  }
  .note {
    margin-inline: auto 6px;
    color: ${muted};
    font-size: 0.8125em;
  }
  .button.attach.square {
    width: 36px;
    min-height: 36px;
    border-radius: calc(${radius} * 1.5);
    font-size: 1.125em;
  }
  .drop {
    position: absolute;
    inset: -1px;
    display: grid;
    place-items: center;
    border: 2px dashed ${muted};
    border-radius: inherit;
    background: inherit;
    pointer-events: none;
  }
  .primary .icon {
    width: 20px;
    height: 20px;
    stroke-width: 2.2;
  }
  .stop .icon {
    fill: currentColor;
  }
  .button.primary[aria-disabled='true'] {
    opacity: 0.25;
  }
  @media (forced-colors: active) {
    .card:has(textarea:focus) {
      outline: 2px solid Highlight;
    }
    .button.primary[aria-disabled='true'] {
      opacity: 1;
    }
  }
`;
