import { css } from 'lit';
import { border, hover, link, mono, muted } from '../../shared/theme/tokens.js';

// Blocks have margins only above, so that a new block never changes the box of the one before it.
export const textStyles = css`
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
  .table-frame,
  ghost-code-view {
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
  blockquote {
    padding-inline-start: 1em;
    border-inline-start: 3px solid ${border};
    color: ${muted};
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
  li > :is(p, blockquote, details, .alert, .code-block, .table-frame, ghost-code-view) {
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

  small,
  .notice {
    color: ${muted};
    font-size: 0.875em;
  }

  sub,
  sup {
    line-height: 0;
  }

  .source,
  .plain {
    white-space: pre-wrap;
  }
  .distant {
    content-visibility: auto;
    contain-intrinsic-height: auto 4000px;
  }
`;
