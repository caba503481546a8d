import { css } from 'lit';
import { border, muted } from '../../shared/theme/tokens.js';

export const tableStyles = css`
  .table-frame {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 4px;
  }
  .table-frame > ghost-copy-button {
    margin-top: 4px;
    margin-inline-end: 5px;
  }
  @media print {
    .table-frame > ghost-copy-button {
      display: none;
    }
  }
  .table {
    overflow-x: auto;
  }
  /* Phones hide scroll bars, so an edge fades while there is more beyond it. A table that fits has no timeline, and no mask. */
  @supports (animation-timeline: scroll()) {
    @media screen and (forced-colors: none) {
      .table:not(:focus-visible) {
        --toward-end: to right;
        animation: fade-edges linear both;
        animation-timeline: scroll(self inline);
      }
      .table:dir(rtl) {
        --toward-end: to left;
      }
    }
  }
  @keyframes fade-edges {
    0% {
      mask-image: linear-gradient(var(--toward-end), #000 calc(100% - 2em), transparent);
    }
    2%,
    98% {
      mask-image: linear-gradient(var(--toward-end), transparent, #000 2em calc(100% - 2em), transparent);
    }
    100% {
      mask-image: linear-gradient(var(--toward-end), transparent, #000 2em);
    }
  }
  table {
    min-width: 100%;
    border-spacing: 0;
    font-size: 0.9375em;
  }
  th,
  td {
    padding: 0.5em 12px;
    border-bottom: 1px solid ${border};
    vertical-align: top;
    white-space: nowrap;
  }
  .wraps {
    min-width: 10.75em;
    white-space: normal;
  }
  .wraps .unbroken {
    white-space: nowrap;
  }
  th {
    border-bottom-color: ${muted};
    font-weight: 600;
    vertical-align: bottom;
  }
  th:not([align]) {
    text-align: start;
  }
  tr > :first-child {
    padding-inline-start: 0;
  }
  tr > :last-child {
    padding-inline-end: 0;
  }
  .long {
    display: block;
  }
  .long > * {
    display: table;
    width: 100%;
  }
  /* Paper cannot scroll, so a table's cells wrap until it fits. */
  @media print {
    table {
      font-size: 0.75em;
    }
    th,
    td,
    .wraps,
    .wraps .unbroken {
      min-width: 0 !important;
      padding-inline: 4px;
      white-space: normal;
    }
    /* Words break only in long text, or where there are too many columns for whole ones. */
    .wraps,
    table:has(tr > :nth-child(7)) :is(th, td) {
      max-width: 9em;
      overflow-wrap: anywhere;
    }
    tr {
      break-inside: avoid;
    }
  }
`;
