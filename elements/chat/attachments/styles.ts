import { css } from 'lit';
import { accent, background, border, danger, hover, muted, radius } from '../../shared/theme/tokens.js';

export const styles = css`
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    flex-shrink: 4;
    min-height: 2.5em;
    max-height: min(9.5em, 25dvh);
    margin: 0 0 6px;
    padding: 0;
    overflow-y: auto;
    list-style: none;
    cursor: default;
    scrollbar-width: thin;
  }
  li {
    display: flex;
    flex: 0 1 14em;
    align-items: center;
    min-width: 0;
    padding: 6px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.25);
    line-height: 1.35;
  }
  li:has(.button + .button) {
    flex-basis: 16.5em;
  }
  .badge {
    display: grid;
    flex: none;
    place-items: center;
    width: 44px;
    height: 44px;
    overflow: hidden;
    border-radius: calc(${radius} * 0.75);
    background: ${hover};
    color: ${muted};
  }
  canvas {
    width: 44px;
    height: 44px;
  }
  .pending canvas {
    opacity: 0.5;
  }
  .words {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    min-width: 0;
    margin-inline: 10px 2px;
  }
  .name,
  .detail > span {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .name {
    justify-self: start;
    font-size: 0.875em;
    font-weight: 500;
  }
  .detail {
    display: flex;
    align-items: center;
    gap: 6px;
    color: ${muted};
    font-size: 0.8125em;
    font-variant-numeric: tabular-nums;
  }
  progress {
    flex: 1;
    width: 0;
    height: 4px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    appearance: none;
    background: ${border};
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: ${accent};
  }
  progress::-moz-progress-bar {
    background: ${accent};
  }
  progress:indeterminate::-moz-progress-bar {
    background: none;
  }
  .failed {
    border-color: color-mix(in srgb, ${danger} 45%, ${background});
  }
  .failed :is(.badge, .detail) {
    color: ${danger};
  }
  li .button.quiet.square {
    width: 28px;
    min-height: 28px;
    font-size: 0.875em;
    outline-offset: -2px;
  }
  @media (max-width: 30em) {
    li {
      flex-grow: 1;
    }
  }
  @media (forced-colors: active) {
    progress {
      height: 6px;
      border: 1px solid CanvasText;
      background: none;
      forced-color-adjust: none;
    }
    progress::-webkit-progress-value {
      background: CanvasText;
    }
    progress::-moz-progress-bar {
      background: CanvasText;
    }
  }
`;
