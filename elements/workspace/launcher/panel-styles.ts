import { css } from 'lit';
import { border, surface } from '../../shared/theme/tokens.js';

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
  slot[name='header'] {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 10px;
    min-width: 0;
  }
  .avatar {
    flex: none;
    width: 32px;
    height: 32px;
    border-radius: 50%;
    object-fit: cover;
  }
  .title {
    min-width: 0;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .question {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
    padding: 12px 16px;
    border-bottom: 1px solid ${border};
    background: ${surface};
  }
  .question span {
    flex: 1 0 100%;
    font-size: 0.875em;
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
  .layer[popover] {
    inset: auto;
    margin: 0;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
    pointer-events: none;
  }
  .panel {
    pointer-events: auto;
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
