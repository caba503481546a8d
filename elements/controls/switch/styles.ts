import { css } from 'lit';
import { accent, hover, muted, onAccent, radius, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    display: inline-flex;
    flex: none;
    vertical-align: middle;
  }
  label {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 36px;
    padding-inline: 8px 10px;
    border-radius: calc(${radius} * 1.5);
    color: ${muted};
    font-size: 0.875em;
    font-weight: 500;
    cursor: pointer;
    user-select: none;
    -webkit-user-select: none;
  }
  label:has(:enabled):hover {
    background: ${hover};
  }
  label:has(:checked) {
    color: ${text};
  }
  label:has(:disabled) {
    opacity: 0.4;
    cursor: not-allowed;
  }
  input {
    display: flex;
    flex: none;
    align-items: center;
    width: 28px;
    height: 16px;
    margin: 0;
    padding: 2px;
    border: 1px solid currentColor;
    border-radius: 8px;
    appearance: none;
    background: none;
    color: ${muted};
    cursor: inherit;
  }
  input::before {
    content: '';
    border: 5px solid;
    border-radius: 50%;
    transition: margin 0.12s;
  }
  input:checked {
    border-color: ${accent};
    background: ${accent};
    color: ${onAccent};
  }
  input:checked::before {
    margin-inline-start: 12px;
  }
`;
