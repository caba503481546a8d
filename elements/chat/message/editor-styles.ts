import { css } from 'lit';
import { muted, radius, surface } from '../../shared/theme/tokens.js';

export const editorStyles = css`
  .editor {
    padding: 10px;
    border: 1px solid transparent;
    border-radius: calc(${radius} * 1.5);
    background: ${surface};
  }
  .editor:has(textarea:focus) {
    border-color: ${muted};
  }
  .buttons {
    display: flex;
    justify-content: flex-end;
    gap: 8px;
    margin-top: 8px;
  }
`;
