import { css } from 'lit';
import { border, danger, hover, link, muted, radius, success, surface } from '../../shared/theme/tokens.js';

/** Disclosures, alerts, images, definitions and footnotes. */
export const markupStyles = css`
  details {
    padding: 0.5em 0.875em;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 0.66);
  }
  summary {
    font-weight: 500;
    cursor: pointer;
  }
  summary + * {
    margin-top: 0.5em;
  }
  .alert {
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--tone);
  }
  .alert-title {
    display: flex;
    align-items: center;
    gap: 0.4em;
    margin: 0;
    color: var(--tone);
    font-weight: 600;
  }
  .alert > .alert-title + * {
    margin-top: 0.25em;
  }
  .note {
    --tone: ${link};
  }
  .tip {
    --tone: ${success};
  }
  .important {
    --tone: light-dark(#7a3fd1, #c3a1ff);
  }
  .warning {
    --tone: light-dark(#8a5a00, #e8b84f);
  }
  .caution {
    --tone: ${danger};
  }

  img {
    max-width: 100%;
    border-radius: calc(${radius} * 0.66);
    vertical-align: middle;
  }
  .definition + .definition {
    margin-top: 0.25em;
  }

  .placeholder {
    display: inline-flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.5em;
    max-width: 100%;
    padding: 0.3em 0.75em;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 0.66);
    background: ${surface};
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    text-align: start;
    vertical-align: middle;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .placeholder:hover {
    background: ${hover};
  }
  .mark {
    padding: 0 0.15em;
    text-decoration: none;
  }
  .footnotes {
    margin-top: 1.5em;
    padding-top: 0.875em;
    border-top: 1px solid ${border};
    color: ${muted};
    font-size: 0.875em;
  }
  .footnotes p:nth-last-child(2):first-child {
    display: inline;
  }
  .back {
    margin-inline-start: 0.25em;
  }
  :is(pre, .table, .formula):focus-visible {
    outline-offset: -2px;
    border-radius: inherit;
  }
`;
