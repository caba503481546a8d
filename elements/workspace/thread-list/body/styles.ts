import { css } from 'lit';
import { hover, link, muted, radius, text } from '../../../shared/theme/tokens.js';
import { HEADING_HEIGHT } from './layout.js';

export const styles = css`
  :host {
    position: relative;
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-height: 0;
  }
  .new,
  .search,
  li {
    display: flex;
    flex: none;
    align-items: center;
    border-radius: calc(${radius} * 0.83);
  }
  .new,
  .title,
  input {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    text-align: start;
  }
  .new,
  .search {
    gap: 8px;
    min-height: 36px;
    padding: 0 10px;
    font-size: 0.875em;
  }
  :is(.new, .search) .icon {
    width: 18px;
    height: 18px;
  }
  .new,
  .title {
    cursor: pointer;
  }
  .new:hover,
  .search:hover,
  li:hover {
    background: color-mix(in srgb, ${text} 5%, transparent);
  }
  .search input {
    flex: 1;
    width: 0;
    min-height: 36px;
    font-size: 1em;
    appearance: none;
    outline: none;
  }
  input::placeholder {
    color: ${muted};
    opacity: 1;
  }
  .search:focus-within,
  .rename,
  :is(.new, li button):focus-visible {
    outline: 2px solid ${link};
    outline-offset: -2px;
  }

  .list {
    position: relative;
    flex: 1 1 auto;
    min-height: 0;
    overflow-y: auto;
    overscroll-behavior: contain;
    overflow-anchor: none;
    scrollbar-width: thin;
  }
  :is(.new, .search) ~ .list {
    margin-top: 12px;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: absolute;
    inset-inline: 0;
  }
  .group {
    position: absolute;
    inset: auto 10px 100%;
    display: flex;
    align-items: flex-end;
    height: ${HEADING_HEIGHT}em;
    padding-bottom: 6px;
    color: ${muted};
    pointer-events: none;
  }
  .group span {
    font-size: 0.75em;
    font-weight: 600;
  }
  .group span::first-letter {
    text-transform: uppercase;
  }
  li:has([aria-current]) {
    background: ${hover};
  }
  .title,
  li .rename {
    display: flex;
    flex: 1;
    align-items: center;
    height: 100%;
    padding: 0 10px;
    border-radius: inherit;
  }
  li .rename {
    display: block;
    width: 0;
    outline-offset: -2px;
  }
  .title[aria-current] {
    font-weight: 500;
  }
  .title {
    flex-direction: column;
    align-items: stretch;
    justify-content: center;
    gap: 2px;
  }
  .title bdi {
    align-self: flex-start;
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .title .excerpt {
    color: ${muted};
    font-size: 0.875em;
    font-weight: 400;
  }
  .excerpt b {
    color: ${text};
    font-weight: 600;
  }
  .unstarted .title {
    font-style: italic;
  }
  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    margin-inline: -6px 2px;
    color: ${muted};
    font-size: 0.8125em;
  }
  .mark.running .icon {
    animation: spin 1s linear infinite;
  }
  .mark:is(.waiting, .unread) {
    color: ${link};
  }
  .mark.unread .icon {
    fill: currentColor;
  }
  /* On an SVG element, Chromium would animate the rotate property on the main thread. */
  @keyframes spin {
    to {
      transform: rotate(1turn);
    }
  }
  li .button .icon {
    stroke-width: 3;
  }
  li .button.quiet.square {
    width: 28px;
    min-height: 28px;
    margin-inline-end: 2px;
    font-size: 0.875em;
  }
  li:not(:hover, :focus-within) .button[aria-expanded='false'] {
    display: none;
  }
  .empty {
    margin: 8px 10px;
    color: ${muted};
    font-size: 0.875em;
  }
  /* A page that comes quickly shows no flash of these words. */
  .loading {
    animation: appear 0.2s 0.3s backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  .notice {
    flex: none;
    margin-block: 8px;
    padding-inline-start: 10px;
  }
  .notice-text {
    flex-basis: 6em;
  }

  @media (pointer: coarse) {
    li .button.quiet[aria-expanded][aria-haspopup] {
      display: inline-flex;
    }
  }
  @media (forced-colors: active) {
    li:has([aria-current]) {
      outline: 1px solid Highlight;
      outline-offset: -1px;
    }
  }
`;
