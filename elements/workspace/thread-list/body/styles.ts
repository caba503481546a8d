import { css } from 'lit';
import { background, border, danger, hover, link, muted, radius, text } from '../../../shared/theme/tokens.js';
import { ROW_HEIGHT } from './row-window.js';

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
    height: calc(${ROW_HEIGHT}em - 2px);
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
  .title bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  li .button.quiet.square {
    width: 28px;
    min-height: 28px;
    margin-inline-end: 2px;
    font-size: 0.875em;
  }
  li:not(:hover, :focus-within) .button {
    display: none;
  }
  .empty {
    margin: 8px 10px;
    color: ${muted};
    font-size: 0.875em;
  }

  dialog {
    width: min(24em, 100vw - 32px);
    padding: 20px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.33);
    background: ${background};
    color: inherit;
    box-shadow: 0 12px 40px rgb(0 0 0 / 16%);
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 40%);
  }
  dialog p {
    margin: 0 0 20px;
    font-weight: 500;
    line-height: 1.45;
    overflow-wrap: anywhere;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
  }
  .button.primary.danger {
    background: ${danger};
    color: ${background};
  }

  @media (pointer: coarse) {
    li:has([aria-current]) .button.quiet {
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
