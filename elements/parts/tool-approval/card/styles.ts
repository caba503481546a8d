import { css } from 'lit';
import { background, border, danger, mono, muted, radius, surface, text } from '../../../shared/theme/tokens.js';

export const styles = css`
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    margin-block: 4px;
    padding: 16px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.33);
    background: ${background};
    color: ${text};
    box-shadow: 0 1px 3px rgb(0 0 0 / 5%);
    line-height: 1.45;
    container-type: inline-size;
  }
  .title {
    display: flex;
    gap: 10px;
    overflow-wrap: anywhere;
  }
  /* Stacked combining marks would otherwise paint over their neighbours. */
  .title > span,
  #description,
  p,
  dt,
  pre,
  .buttons > .button {
    overflow: clip;
  }
  .title .icon {
    width: 1.25em;
    height: 1.45em;
  }
  .name {
    font-weight: 600;
  }
  .card > p {
    margin: 0;
    color: ${muted};
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
  #description {
    font-size: 0.9375em;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  .arguments {
    margin: 0;
    padding: 10px 14px;
    border-radius: calc(${radius} * 0.83);
    background: ${surface};
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(35%) minmax(0, 1fr);
    gap: 6px 20px;
    align-items: baseline;
  }
  dt {
    color: ${muted};
    font-size: 0.8125em;
    overflow-wrap: anywhere;
  }
  dd {
    margin: 0;
  }
  pre {
    margin: 0;
    font: 0.8125em / 1.6 ${mono};
    font-variant-ligatures: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  :host(:dir(rtl)) pre {
    width: fit-content;
  }
  dd:has(.edited),
  .in-diff {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: 8px;
  }
  .in-diff > :first-child {
    color: ${muted};
    font-size: 0.8125em;
  }
  .in-diff .button {
    min-height: 24px;
    margin-block: -4px;
    padding-inline: 0;
    color: ${text};
    font-size: 0.8125em;
    font-weight: 400;
    text-decoration: underline;
  }
  .edited {
    padding: 0 8px;
    border: 1px solid ${border};
    border-radius: 1em;
    background: ${background};
    color: ${muted};
    font-size: 0.75em;
  }
  textarea {
    box-sizing: border-box;
    width: 100%;
    max-height: 20lh;
    padding: 5px 8px;
    border: 1px solid ${muted};
    border-radius: calc(${radius} * 0.5);
    background: ${background};
    color: inherit;
    font: 0.8125em / 1.6 ${mono};
    vertical-align: top;
    resize: vertical;
    field-sizing: content;
  }
  textarea[aria-invalid] {
    border-color: ${danger};
  }
  dt:has(label) {
    align-self: start;
    padding-top: 7px;
  }
  dd:has(textarea) {
    align-self: start;
  }
  .fault {
    margin-top: 4px;
    color: ${danger};
    font-size: 0.8125em;
  }
  .covers {
    overflow: clip;
    color: ${muted};
    font-size: 0.8125em;
    line-height: 1.7;
  }
  .covers code {
    padding: 1px 6px;
    border-radius: calc(${radius} * 0.4);
    background: ${surface};
    color: ${text};
    font-family: ${mono};
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: isolate;
  }
  .together {
    margin-block: 8px 4px;
  }
  .more {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 12px;
  }
  input {
    min-height: 36px;
    padding: 0 12px;
    border: 1px solid ${muted};
    border-radius: calc(${radius} * 0.83);
    background: none;
    color: inherit;
    font: inherit;
    font-size: 0.875em;
  }
  input::placeholder {
    color: ${muted};
    opacity: 1;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    min-height: 36px;
  }
  .note {
    margin-inline-end: auto;
    color: ${muted};
    font-size: 0.875em;
  }
  .note .button {
    margin-inline: -8px;
    font-size: 1em;
    font-weight: 400;
  }
  .note .button + .button {
    margin-inline-start: 8px;
  }
  .buttons > .button {
    flex: initial;
  }
  .buttons .button.live {
    opacity: 1;
    cursor: pointer;
  }
  /* A phone zooms in on a field whose text is smaller. */
  @media (pointer: coarse) {
    textarea {
      font-size: max(16px, 0.8125em);
    }
  }
  @container (width < 22em) {
    .buttons .note {
      width: 100%;
      min-height: 32px;
      align-content: center;
    }
    .buttons > .button {
      flex: auto;
    }
  }
`;
