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
  .header .button.quiet,
  .header .button.quiet:hover {
    color: inherit;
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
  .panel:modal {
    position: fixed;
    inset: 0;
    width: auto;
    max-width: none;
    height: 100dvh;
    max-height: none;
    border: 0;
    border-radius: 0;
  }
`;
