import { css } from 'lit';
import { background, border, hover, surface, text } from '../../../shared/theme/tokens.js';

export const styles = css`
  :host {
    display: contents;
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    margin: 0;
    padding: 0;
    border: 0;
    background: ${background};
    color: ${text};
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 8px;
    padding-inline-start: 16px;
    border-bottom: 1px solid ${border};
    line-height: 1.35;
  }
  .bar .button.quiet.square {
    width: 40px;
    min-height: 40px;
  }
  .button[aria-pressed='true'] {
    background: ${hover};
    color: ${text};
  }
  .words {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
  }
  .stage {
    flex: 1;
    min-height: 0;
    padding: 16px;
    overflow: auto;
    overscroll-behavior: contain;
    outline-offset: -2px;
    background: ${surface};
    display: grid;
  }
  img {
    margin: auto;
    cursor: zoom-out;
  }
  .fitted {
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }
  .fitted img {
    max-width: 100%;
    max-height: 100%;
    object-fit: contain;
    cursor: zoom-in;
  }
`;
