import { css } from 'lit';
import { border, danger, muted, radius, success, surface } from '../../shared/theme/tokens.js';

export const codeStyles = css`
  .code-block {
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${surface};
    text-align: left;
  }
  ghost-code-view:not([hidden]) {
    display: block;
  }
  ghost-code-view > .code-block {
    margin: 0;
  }
  .code-header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 40px;
    padding: 0 4px 0 16px;
    color: ${muted};
    user-select: none;
    -webkit-user-select: none;
  }
  .code-header > span {
    overflow: hidden;
    font-size: 0.8125em;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  pre {
    margin: 0;
    padding: 0 16px 14px;
    overflow-x: auto;
    font: inherit;
    tab-size: 4;
  }
  pre > code {
    display: block;
    line-height: 1.55;
  }
  pre :is(.group, .piece) {
    width: max-content;
  }
  .keyword {
    color: var(--ghost-code-keyword, light-dark(#a626a4, #e2a0f5));
  }
  .string {
    color: var(--ghost-code-string, light-dark(#1a7338, #93d9a3));
  }
  .literal {
    color: var(--ghost-code-literal, light-dark(#a14d00, #f5b77a));
  }
  .name {
    color: var(--ghost-code-name, light-dark(#1d5bd1, #8db4ff));
  }
  .comment {
    color: var(--ghost-code-comment, ${muted});
  }
  .added {
    color: ${success};
  }
  .removed {
    color: ${danger};
  }
  figure {
    margin: 0 8px 8px;
    padding: 12px;
    border-radius: calc(${radius} * 0.66);
    background: #fff;
    text-align: center;
  }
  @media print {
    pre {
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    pre :is(.group, .piece) {
      width: auto;
    }
    .code-header > :not(span) {
      display: none;
    }
  }
`;
