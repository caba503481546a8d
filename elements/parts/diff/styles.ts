import { css } from 'lit';
import { background, border, danger, hover, muted, success, surface, text } from '../../shared/theme/tokens.js';

export const styles = css`
  .frame {
    background: ${background};
  }
  .bar,
  .file {
    background: ${surface};
  }
  .buttons {
    display: flex;
  }
  code {
    unicode-bidi: isolate;
  }
  .label {
    margin-inline-start: 4px;
    padding: 1px 6px;
    border: 1px solid ${border};
    border-radius: 1em;
    color: ${muted};
    font-size: 0.875em;
    white-space: nowrap;
  }
  .more {
    color: ${success};
  }
  .fewer {
    color: ${danger};
  }
  .lines {
    max-height: 32em;
    tab-size: 4;
  }
  .block:focus-visible {
    outline-offset: -2px;
  }
  .long .block {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 48em;
  }
  .file {
    padding: 6px 12px;
    border-block: 1px solid ${border};
    font-weight: 600;
  }
  .file + .file,
  .block:first-of-type > .file:first-child {
    border-top: 0;
  }
  .file .label {
    font-weight: normal;
  }
  .sides {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
  }
  .sides > :last-child {
    border-left: 1px solid ${border};
  }
  .line {
    padding-inline: 12px;
    white-space: pre-wrap;
  }
  .hunk {
    padding-block: 2px;
    color: ${muted};
    user-select: none;
    -webkit-user-select: none;
  }
  .empty {
    background: ${surface};
  }
  /* The numbers and the sign hang in the padding, so a wrapped line keeps clear of them. */
  .code {
    padding-left: calc(8px + var(--numbers) + 2ch);
  }
  .code::before {
    float: left;
    white-space: pre;
    content: attr(data-numbers);
    margin-left: calc(-2ch - var(--numbers));
    color: ${muted};
  }
  /* It does not float, because Firefox would copy a line break after it. */
  .sign {
    display: inline-block;
    width: 2ch;
    margin-left: -2ch;
  }
  .added .sign::before {
    content: '+';
  }
  .removed .sign::before {
    content: '−';
  }
  .code[data-remark]::after {
    content: attr(data-remark);
    display: block;
    color: ${muted};
    font-style: italic;
  }
  .added {
    background: color-mix(in srgb, ${success} 11%, transparent);
  }
  .removed {
    background: color-mix(in srgb, ${danger} 10%, transparent);
  }
  .word {
    border-radius: 3px;
  }
  .added .word {
    background: color-mix(in srgb, ${success} 24%, transparent);
  }
  .removed .word {
    background: color-mix(in srgb, ${danger} 22%, transparent);
  }
  [data-selecting='old'] .new,
  [data-selecting='new'] .old {
    user-select: none;
    -webkit-user-select: none;
  }
  .button.unfold {
    display: flex;
    width: 100%;
    min-height: 28px;
    border: 0;
    border-radius: 0;
    background: ${surface};
    color: ${muted};
    font-size: 0.9375em;
    font-weight: normal;
    unicode-bidi: plaintext;
  }
  .button.unfold:hover {
    background: ${hover};
    color: ${text};
  }
  @media (forced-colors: active), print {
    .word {
      text-decoration: underline;
    }
  }
`;
