import { css } from 'lit';
import { background, border, hover, link, muted, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    position: relative;
    flex: none;
    width: var(--ghost-panel-width, 50%);
    min-height: 240px;
  }
  :host(:not(:state(open))) {
    display: none;
  }
  :host(:state(covering)) {
    display: contents;
  }
  dialog {
    position: absolute;
    inset: 0;
    flex-direction: column;
    width: auto;
    max-width: none;
    height: auto;
    max-height: none;
    margin: 0;
    padding: 0;
    border: 0;
    background: ${background};
    color: ${text};
  }
  dialog[open] {
    display: flex;
  }
  dialog:modal {
    position: fixed;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
    overflow: hidden;
  }
  dialog > .notice {
    flex-wrap: nowrap;
    margin: 8px 8px 0;
  }

  .resizer {
    position: absolute;
    z-index: 1;
    inset-block: 0;
    width: 10px;
    border: 0 solid ${border};
    outline: 0;
    cursor: col-resize;
    touch-action: none;
  }
  .resizer.start {
    inset-inline-start: 0;
    border-inline-start-width: 1px;
  }
  .resizer.end {
    inset-inline-end: 0;
    border-inline-end-width: 1px;
  }
  .resizer:is(:hover, :focus-visible, .dragging) {
    border-color: ${link};
  }
  .resizer.start:focus-visible {
    border-inline-start-width: 3px;
  }
  .resizer.end:focus-visible {
    border-inline-end-width: 3px;
  }
  /* A frame would take the pointer's events from the handle. */
  .dragging ~ ghost-artifact-view {
    pointer-events: none;
  }
  @media (pointer: coarse) {
    .resizer {
      width: 16px;
    }
  }

  .header,
  .toolbar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    border-bottom: 1px solid ${border};
  }
  .header {
    min-height: 52px;
    padding-inline: 16px 10px;
  }
  .header:has(+ .toolbar) {
    border-bottom: 0;
  }
  h2 {
    min-width: 0;
    margin: 0;
    outline: 0 !important;
    font-size: 0.9375em;
    font-weight: 600;
  }
  h2 bdi {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .state {
    flex: 1 0 auto;
    padding-inline: 8px;
  }
  .state,
  .versions span {
    color: ${muted};
    font-size: 0.8125em;
  }
  .toolbar {
    flex-wrap: wrap;
    padding: 0 10px 8px;
  }
  .button.mode[aria-pressed='true'] {
    background: ${hover};
    color: ${text};
  }
  .versions {
    display: flex;
    align-items: center;
    margin-inline-start: auto;
  }
  .previous:dir(ltr) .icon,
  .next:dir(rtl) .icon {
    scale: -1 1;
  }
  @media (forced-colors: active) {
    .mode[aria-pressed='true'] {
      text-decoration: underline;
    }
  }
  @media print {
    dialog {
      position: static;
    }
    .resizer {
      display: none;
    }
  }
`;
