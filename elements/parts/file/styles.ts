import { css } from 'lit';
import { border, muted, radius, surface } from '../../shared/theme/tokens.js';

/** In pixels. A picture is a button, and a smaller one is hard to hit. */
export const SMALLEST_SIDE = 24;

export const styles = css`
  :host {
    max-width: 100%;
  }
  /* A limit with a percentage in it would not count towards the host's width, and the host would be wider than its content. */
  .picture {
    display: block;
    width: fit-content;
    min-width: ${SMALLEST_SIDE}px;
    max-width: 28em;
    min-height: ${SMALLEST_SIDE}px;
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: ${radius};
    background: none;
    font: inherit;
    cursor: zoom-in;
  }
  img {
    display: block;
    max-width: 100%;
    max-height: 24em;
    border-radius: ${radius};
    object-fit: contain;
  }
  .notice {
    margin-top: 6px;
  }
  .player {
    width: 22em;
    max-width: 100%;
    overflow: hidden;
    border: 1px solid ${border};
    border-radius: ${radius};
  }
  .player :focus-visible {
    outline-offset: -2px;
  }
  .player .card {
    width: auto;
    max-width: none;
    border: 0;
    border-radius: 0;
  }
  audio {
    display: block;
    width: calc(100% - 16px);
    height: 40px;
    margin: 8px 8px 0;
  }
  video {
    display: block;
    width: 100%;
    aspect-ratio: 16 / 10;
    background: #000;
  }
  .card {
    gap: 10px;
    width: fit-content;
    max-width: 22em;
    padding: 8px;
    padding-inline-end: 16px;
  }
  :is(a, button).card:hover {
    background: ${surface};
    cursor: pointer;
  }
  .badge {
    color: ${muted};
  }
`;
