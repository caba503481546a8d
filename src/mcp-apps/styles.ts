import { css } from 'lit';
import { background, border, mono, muted, radius, surface } from '../../elements/shared/theme/tokens.js';

export const styles = css`
  :host {
    position: relative;
  }
  .open {
    margin-top: 4px;
  }
  .notice,
  .place {
    margin-top: 8px;
  }

  dialog {
    position: static;
    display: flex;
    flex-direction: column;
    width: auto;
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
  }
  iframe {
    display: block;
    box-sizing: content-box;
    flex: none;
    width: calc(100% - 2px);
    border: 1px solid ${border};
    border-radius: ${radius};
  }
  /* The address may lead to an error page, or to the site's own. */
  .waiting {
    opacity: 0;
    pointer-events: none;
  }
  .borderless {
    border-color: transparent;
  }
  .bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    padding: 8px 8px 8px 16px;
    border-bottom: 1px solid ${border};
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  dialog:modal {
    position: fixed;
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    background: ${background};
  }
  dialog:modal iframe {
    flex: 1;
    width: 100%;
    min-height: 0;
    border: 0;
    border-radius: 0;
  }

  .question {
    display: grid;
    container-type: inline-size;
    gap: 10px;
    margin-top: 8px;
    padding: 14px 16px;
    border: 1px solid ${border};
    border-radius: ${radius};
  }
  dialog:modal .question {
    max-height: 60%;
    margin: 8px;
    overflow-y: auto;
  }
  p,
  dd,
  pre,
  dl {
    min-width: 0;
    margin: 0;
    overflow-wrap: anywhere;
  }
  p {
    font-weight: 500;
  }
  code,
  pre {
    font-family: ${mono};
    font-size: 0.875em;
    white-space: pre-wrap;
  }
  .values {
    padding: 10px 14px;
    border-radius: calc(${radius} * 0.66);
    background: ${surface};
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    align-items: baseline;
    gap: 4px 16px;
  }
  dt {
    color: ${muted};
    font-size: 0.875em;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
  }
  @container (width < 24em) {
    .actions > .button {
      flex-grow: 1;
    }
  }
`;
