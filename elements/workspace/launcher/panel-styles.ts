import { css } from 'lit';
import { border } from '../../shared/theme/tokens.js';

export const panelStyles = css`
  .header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    padding: 10px;
    padding-inline-start: 16px;
    border-bottom: 1px solid ${border};
  }
  .title {
    min-width: 0;
    margin-inline-end: auto;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .body {
    flex: 1;
    min-height: 0;
  }
  .body ::slotted(*) {
    display: block;
    height: 100%;
  }
  .body ::slotted(template) {
    display: none;
  }
  @media (max-width: 30em), (max-height: 30em) {
    .panel {
      position: fixed;
      inset: 0;
      width: auto;
      height: 100dvh;
      border: 0;
      border-radius: 0;
    }
    :host([open]) .launcher {
      visibility: hidden;
    }
  }
`;
