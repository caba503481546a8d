import { css } from 'lit';
import { border, danger, hover, link, mono, muted, radius, success, surface } from '../shared/theme/tokens.js';

// Blocks have margins only above, so that a new block never changes the box of the one before it.
export const styles = css`
  .root {
    overflow-wrap: break-word;
    scrollbar-color: ${border} transparent;
  }
  p,
  ul,
  ol,
  blockquote,
  details,
  .alert,
  .code-block,
  .table {
    margin: 1em 0 0;
  }
  h1,
  h2,
  h3,
  h4,
  h5,
  h6 {
    margin: 1.4em 0 0;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.3;
  }
  h1 {
    font-size: 1.5em;
  }
  h2 {
    font-size: 1.25em;
  }
  h3 {
    font-size: 1.125em;
  }
  :is(h1, h2, h3, h4, h5, h6) + :is(p, ul, ol),
  p + :is(ul, ol) {
    margin-top: 0.5em;
  }
  hr {
    margin: 1.75em 0 0;
    border: 0;
    border-top: 1px solid ${border};
  }
  hr + * {
    margin-top: 1.5em;
  }
  strong,
  b {
    font-weight: 600;
  }
  a {
    color: ${link};
    text-underline-offset: 0.15em;
  }
  img {
    max-width: 100%;
    border-radius: calc(${radius} * 0.66);
    vertical-align: middle;
  }
  blockquote {
    padding-inline-start: 1em;
    border-inline-start: 3px solid ${border};
    color: ${muted};
  }
  kbd {
    padding: 0.1em 0.4em;
    border: 1px solid ${border};
    border-bottom-width: 2px;
    border-radius: 5px;
    font-family: ${mono};
    font-size: 0.8125em;
  }
  mark {
    border-radius: 2px;
    background: light-dark(#fff0a3, #5a4a12);
    color: inherit;
  }
  .definition + .definition {
    margin-top: 0.25em;
  }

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

  /* With paint containment, what is finished is painted once and then reused. The margin leaves room for focus rings.
     Each contained box costs time in every frame, so a finished group is one box. */
  .group,
  .piece {
    display: block;
  }
  .group,
  .long > *,
  .piece:not(:last-child),
  .root > *,
  .root > .group:last-child > *,
  .root > .group > .group:last-child > * {
    contain: paint;
    overflow-clip-margin: 4px;
  }
  /* Margins then collapse alike with containment and without. */
  .group > :is(ul, ol, blockquote, details, .alert) {
    display: flow-root;
  }
  pre :is(.group, .piece) {
    width: max-content;
  }
  :is(pre, .table, .formula):focus-visible {
    outline-offset: -2px;
    border-radius: inherit;
  }

  ul,
  ol {
    padding: 0;
    --indent: 1.75em;
  }
  li {
    margin-top: 0.375em;
    margin-inline-start: var(--indent);
    padding-inline-start: 0.125em;
  }
  [data-digits='3'] {
    --indent: 2.5em;
  }
  [data-digits='4'] {
    --indent: 3.25em;
  }
  li::marker {
    color: ${muted};
  }
  li > :is(ul, ol) {
    margin-top: 0.375em;
  }
  li > :is(p, blockquote, details, .alert, .code-block, .table) {
    margin-top: 0.625em;
  }
  ul .task {
    list-style: none;
  }
  .task > input {
    float: inline-start;
    width: 1em;
    height: 1em;
    margin-block: calc(0.5lh - 0.5em) 0;
    margin-inline: 0 0.5em;
    border: 1px solid ${muted};
    border-radius: 4px;
    appearance: none;
    background: none;
    color: inherit;
    font: inherit;
    opacity: 1;
  }
  .task > :checked::before {
    content: '';
    display: block;
    width: 35%;
    height: 65%;
    margin: 8% auto;
    border: solid;
    border-width: 0 2px 2px 0;
    rotate: 45deg;
  }
  ul .task > input {
    margin-inline: -1.5em 0;
  }
  .root > :first-child,
  :is(ul, ol) > li:first-child,
  blockquote > :first-child,
  li > p:first-child,
  .task > input + p {
    margin-top: 0;
  }

  code {
    font-family: ${mono};
    font-size: 0.875em;
  }
  [part='inline-code'] {
    padding: 0.15em 0.35em;
    border-radius: 5px;
    background: ${hover};
  }
  .code-block {
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${surface};
    text-align: left;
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

  .table {
    overflow-x: auto;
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
  small,
  .notice {
    color: ${muted};
    font-size: 0.875em;
  }

  sub,
  sup {
    line-height: 0;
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

  .source,
  .plain {
    white-space: pre-wrap;
  }
  .distant {
    content-visibility: auto;
    contain-intrinsic-height: auto 4000px;
  }
  .display {
    display: block;
    padding: 0.25em 0;
    overflow: auto hidden;
  }
  /* A formula that is wider than its frame starts at the frame's edge, where scrolling can reach it. */
  .display > math {
    min-width: max-content;
    padding: 0.1em 2px;
  }
  .wide {
    display: inline-flex;
    max-width: 100%;
    padding-block: 0.15em;
    overflow: auto hidden;
  }
  .wide > math {
    min-width: min-content;
  }
  math {
    font-family:
      'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'Libertinus Math', 'TeX Gyre Termes Math', 'STIX Math',
      'XITS Math', 'Noto Sans Math', 'DejaVu Math TeX Gyre', math;
    font-size: 1.1em;
    white-space: normal;
  }
  .formula > .sentence {
    display: inline-flex;
    flex-wrap: wrap;
    gap: 0.3em 0;
    min-width: 0;
    padding: 0.3em;
    border: 1px solid;
    align-items: baseline;
  }
  .display:has(> .sentence) {
    text-align: center;
  }
  mtd {
    padding-block: 0.5ex;
  }
  .tml-left {
    text-align: left;
    text-align: -webkit-left;
  }
  .tml-right {
    text-align: right;
    text-align: -webkit-right;
  }
  [class*='-vec'] {
    scale: 0.75;
  }
  @supports not (-moz-appearance: none) {
    math:not([display='block']) {
      display: inline-flex;
      flex-wrap: wrap;
      align-items: baseline;
    }
    .tml-overline {
      padding-top: 0.1em;
      border-top: 0.065em solid;
    }
    .tml-underline {
      padding-bottom: 0.1em;
      border-bottom: 0.065em solid;
    }
    .tml-fbox {
      padding: 3pt;
      border: 1px solid;
    }
    menclose[notation*='strike'] {
      background: linear-gradient(to top left, #0000 47%, currentColor 0 53%, #0000 0);
    }
  }
`;
