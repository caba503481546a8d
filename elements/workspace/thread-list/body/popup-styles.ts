import { css } from 'lit';
import { background, border, danger, hover, radius } from '../../../shared/theme/tokens.js';

export const menuStyles = css`
  [role='menu'] {
    inset: auto;
    min-width: 11em;
    margin: 0;
    padding: 6px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${background};
    color: inherit;
    box-shadow: 0 8px 24px rgb(0 0 0 / 14%);
  }
  [role='menuitem'] {
    display: flex;
    align-items: center;
    gap: 10px;
    width: 100%;
    min-height: 36px;
    padding: 0 10px;
    border: 0;
    border-radius: calc(${radius} * 0.66);
    background: none;
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    white-space: nowrap;
    cursor: pointer;
  }
  [role='menuitem']:is(:hover, :focus-visible) {
    background: ${hover};
    outline-offset: -2px;
  }
  [role='menuitem'].delete {
    color: ${danger};
  }
`;

export const confirmStyles = css`
  dialog {
    width: min(24em, 100vw - 32px);
    padding: 20px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.33);
    background: ${background};
    color: inherit;
    box-shadow: 0 12px 40px rgb(0 0 0 / 16%);
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 40%);
  }
  dialog p {
    margin: 0 0 20px;
    font-weight: 500;
    line-height: 1.45;
    overflow-wrap: anywhere;
  }
  #note {
    margin-top: -12px;
    font-weight: inherit;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
  }
  .button.primary.danger {
    background: ${danger};
    color: ${background};
  }
`;
