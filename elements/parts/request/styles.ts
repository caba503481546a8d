import { css } from 'lit';
import { border, muted, radius, surface, text } from '../../shared/theme/tokens.js';

export const askerStyles = css`
  .asker {
    margin-block-end: -6px;
    overflow: clip;
    color: ${muted};
    font-size: 0.8125em;
    overflow-wrap: anywhere;
  }
  /* Above a receipt, it starts where the receipt's words do, and keeps clear of its focus ring. */
  :host > .asker {
    margin-block: 4px 2px;
    margin-inline-start: calc(1.27em + 8px);
  }
  .asker bdi {
    font-weight: 600;
  }
`;

export const unconfirmedStyles = css`
  .held,
  .unknown {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 10px;
    min-height: 36px;
    color: ${muted};
  }
  .held > span,
  .unknown > p {
    flex: 1 1 11em;
    margin: 0;
    font-size: 0.875em;
  }
  .held b,
  .confirmation b {
    display: block;
    color: ${text};
    font-weight: 500;
  }
  .held > .icon {
    width: 1.25em;
    height: 1.25em;
  }
  .held > .button,
  .unknown > .button {
    margin-inline-start: auto;
  }
  .unknown {
    margin-block: 4px;
    padding: 10px 14px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${surface};
    line-height: 1.45;
  }
  .unknown > :is(.confirmation, .notice) {
    width: 100%;
  }
  .confirmation > :is(b, ul) {
    font-size: 0.875em;
  }
  .confirmation ul {
    margin: 4px 0 10px;
    padding: 0;
    list-style: none;
  }
  .confirmation li {
    display: flex;
    gap: 8px;
  }
  .confirmation bdi {
    overflow: clip;
    color: ${text};
    overflow-wrap: anywhere;
  }
  .confirmation li > span {
    flex: none;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
  }
`;
