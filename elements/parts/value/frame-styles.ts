import { css } from 'lit';
import { border, mono, muted, radius, text } from '../../shared/theme/tokens.js';

/** The box that the terminal and the diff share: a bar above lines that scroll. */
export const frameStyles = css`
  :host,
  .frame {
    display: flex;
    flex-direction: column;
  }
  .frame {
    flex: auto;
    overflow: hidden;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 0.66);
    color: ${text};
  }
  .bar {
    display: flex;
    align-items: start;
    gap: 0 8px;
    padding: 2px;
    padding-inline-start: 12px;
  }
  .bar:not(:last-child) {
    border-bottom: 1px solid ${border};
  }
  .title,
  .status {
    padding-block: 6px;
    font-size: 0.8125em;
    line-height: 20px;
  }
  .title {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .status {
    flex: none;
    color: ${muted};
  }
  code {
    font-family: ${mono};
    font-size: 1em;
    white-space: pre-wrap;
  }
  .lines {
    min-height: 0;
    overflow: auto;
    font: 0.8125em / 1.6 ${mono};
    font-variant-ligatures: none;
    overflow-wrap: anywhere;
    scrollbar-width: thin;
  }
  .title:focus-visible,
  .lines:focus-visible,
  .frame .button:focus-visible {
    outline-offset: -2px;
  }
  .gap {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 4px 12px;
    padding: 6px 12px;
    border-block: 1px dashed ${border};
    color: ${muted};
    user-select: none;
    -webkit-user-select: none;
  }
  .gap .button {
    min-height: 28px;
    padding-inline: 12px;
    font-size: 1em;
  }
  @media print {
    .lines {
      max-height: none !important;
    }
  }
`;
