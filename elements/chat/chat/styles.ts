import { css } from 'lit';
import { background, columnWidth, muted, radius, text } from '../../shared/theme/tokens.js';

export const styles = css`
  :host {
    height: 100%;
    max-height: 100dvh;
    background: ${background};
    color: ${text};
  }
  .chat {
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
    max-height: inherit;
    padding-bottom: 12px;
    container-type: inline-size;
  }
  .column {
    width: min(100% - 24px, ${columnWidth} + 16px);
    margin-inline: auto;
  }
  /* The thread gives up all of its height before the composer gives up any. */
  ghost-thread {
    flex: 1 1000000 auto;
    height: 100dvh;
    min-height: 0;
  }
  /* Contained, a token's layout stops at the viewport. */
  @media screen {
    ghost-thread::part(viewport) {
      position: absolute;
      inset: 0;
      contain: strict;
    }
  }
  ghost-markdown {
    padding: 6px 12px 18px;
  }
  slot[name='footer'] {
    display: block;
    color: ${muted};
    font-size: 0.75em;
    text-align: center;
  }
  slot[name='footer']::slotted(*) {
    margin: 8px 0 0;
  }

  .empty {
    overflow-y: auto;
  }
  .empty ghost-thread {
    flex: none;
    height: 0;
    visibility: hidden;
  }
  .empty ghost-composer {
    position: sticky;
    bottom: 0;
    flex: none;
    max-height: min(100%, 100dvh - 12px);
    background: ${background};
    border-radius: calc(${radius} * 2);
  }
  .welcome {
    display: flex;
    flex: 4 1 0;
    flex-direction: column;
    justify-content: flex-end;
    padding-block: 24px;
    text-align: center;
  }
  h2 {
    margin: 0;
    font-size: clamp(1.375em, 5cqi, 1.75em);
    font-weight: 500;
    letter-spacing: -0.015em;
    line-height: 1.25;
  }
  :not(.empty) > ghost-suggestions {
    max-height: 30dvh;
    padding: 4px 4px 8px;
    overflow-y: auto;
  }
  .empty ghost-suggestions {
    flex: 5 1 0;
    justify-content: center;
    padding-top: 16px;
  }

  .button.skip {
    position: absolute;
    z-index: 2;
    inset: 8px auto auto 50%;
    translate: -50%;
    background: ${background};
  }
  .skip:not(:focus) {
    clip-path: inset(50%);
  }
  @media print {
    :host,
    .chat,
    ghost-thread {
      height: auto !important;
      max-height: none !important;
    }
    ghost-composer,
    .skip {
      display: none !important;
    }
  }
`;
