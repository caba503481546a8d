import { css } from 'lit';
import { background, columnWidth } from '../../../shared/theme/tokens.js';

export const styles = css`
  :host {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .scroller {
    position: relative;
    flex: 1;
    min-height: 0;
    padding: 16px;
    overflow: auto;
    outline-offset: -2px;
    overscroll-behavior: contain;
  }
  /* Contained, a token's layout stops here, and a page's own view cannot reach over the chat. */
  @media screen {
    .scroller {
      contain: strict;
    }
  }
  .custom {
    padding: 0;
  }
  .notice {
    margin-bottom: 12px;
  }
  .document {
    max-width: ${columnWidth};
    margin-inline: auto;
    padding: 8px 8px 24px;
  }
  .source::part(code-block) {
    border: 0;
    background: none;
  }
  .source::part(code-header) {
    display: none;
  }
  /* The lines scroll with the panel, so that the bar for scrolling sideways is always in reach. */
  .source::part(code) {
    width: max-content;
    min-width: 100%;
    padding: 0;
    overflow: visible;
    background: ${background};
  }
  ghost-diff::part(diff-lines) {
    max-height: none;
  }
  .picture {
    display: flex;
    align-items: center;
    justify-content: center;
  }
  img {
    max-width: 100%;
    max-height: 100%;
    object-fit: contain;
  }
  /* Drawings are made for a white canvas. */
  .drawing img {
    width: 100%;
    background: #fff;
  }
`;
