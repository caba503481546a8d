import { css } from 'lit';
import { border, columnWidth, link, muted, radius, surface, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host,
  .frame {
    position: relative;
    display: flex;
    flex-direction: column;
  }
  :host {
    height: 100%;
    max-height: 100dvh;
    color: ${text};
    line-height: 1.6;
  }
  .frame,
  .viewport {
    flex: 1 1 auto;
    min-height: 0;
  }
  .viewport {
    position: relative;
    overflow: hidden auto;
    overflow-anchor: none;
    overscroll-behavior-y: contain;
    scrollbar-width: thin;
    scrollbar-color: ${border} transparent;
    scrollbar-gutter: stable both-edges;
  }
  .viewport:focus-visible {
    outline: 2px solid ${link};
    outline-offset: -2px;
  }
  .from-server {
    display: flex;
    flex-direction: column-reverse;
  }
  .from-server .content {
    width: 100%;
    margin-bottom: auto;
  }
  .content {
    max-width: calc(${columnWidth} + 24px);
    margin-inline: auto;
    padding-block: 16px;
  }
  .spacer {
    position: absolute;
    top: 0;
    width: 1px;
    height: 100%;
    visibility: hidden;
  }

  .row-group {
    display: flow-root;
    content-visibility: auto;
  }
  .row-group.near {
    content-visibility: visible;
  }
  /* The browser reuses the paint of a positioned or contained box. Containment would clip a custom view's menus. */
  .row-group,
  ghost-message {
    position: relative;
  }
  ghost-message,
  .plain {
    padding: 6px 12px;
  }
  .plain {
    contain: paint;
    padding-bottom: 42px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }
  .plain.you {
    width: fit-content;
    max-width: 80%;
    margin: 6px 12px 42px;
    margin-inline-start: auto;
    padding: 9px 16px;
    border-radius: calc(${radius} * 1.5);
    background: var(--ghost-bubble, ${surface});
    color: var(--ghost-on-bubble, ${text});
  }
  /* Drawn in full, a user's long text is folded. */
  @media screen {
    .plain.you {
      max-height: 24em;
      overflow: hidden;
    }
  }

  .notice {
    margin: 6px 12px;
  }
  .working {
    width: 12px;
    height: 12px;
    margin: 12px 14px;
    border: 6px solid ${muted};
    border-radius: 50%;
    animation: pulse 0.7s ease-in-out infinite alternate;
  }
  .status {
    display: flex;
    align-items: center;
    color: ${muted};
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
  .status img {
    flex: none;
    width: 22px;
    height: 22px;
    margin-inline: 12px -4px;
    border-radius: 50%;
    object-fit: cover;
  }
  .status .working {
    flex: none;
    margin-inline-end: 10px;
  }
  @keyframes pulse {
    to {
      opacity: 0.45;
      scale: 0.7;
    }
  }

  @media print {
    :host {
      height: auto !important;
      max-height: none !important;
    }
    .viewport {
      overflow: visible;
    }
    .row-group {
      content-visibility: visible;
    }
    .spacer {
      display: none;
    }
  }
`;
