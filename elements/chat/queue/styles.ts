import { css } from 'lit';
import { mentionStyles } from '../../shared/templates/marked-text.js';
import { background, border, link, muted, radius, surface, text } from '../../shared/theme/tokens.js';

export const queueStyles = [
  mentionStyles,
  css`
    /* The queue reads as a sheet that is tucked behind the card. */
    .queue {
      display: flex;
      flex-direction: column;
      flex-shrink: 4;
      min-height: 0;
      margin-inline: calc(${radius} * 1.5);
      border: 1px solid ${border};
      border-bottom: 0;
      border-radius: ${radius} ${radius} 0 0;
      background: ${surface};
      container-type: inline-size;
    }
    .queue-status {
      flex: none;
      padding: 8px 12px 2px;
      color: ${muted};
      font-size: 0.8125em;
      line-height: 1.4;
    }
    .queue-status b {
      margin-inline-end: 4px;
      color: ${text};
      font-weight: 500;
    }
    .queue ol {
      max-height: min(14em, 30dvh);
      margin: 0;
      padding: 0 4px 4px;
      overflow: hidden auto;
      list-style: none;
      scrollbar-width: thin;
    }
    .queued {
      display: flex;
      align-items: center;
      gap: 0 8px;
      padding-block: 2px;
    }
    .queued + .queued {
      border-top: 1px solid ${border};
    }
    .queued :focus-visible {
      outline-offset: -2px;
    }
    .queued-content {
      display: flex;
      flex: 1;
      flex-direction: column;
      align-items: flex-start;
      min-width: 0;
      padding: 4px 8px;
      font-size: 0.875em;
      line-height: 1.4;
    }
    .queued bdi {
      max-width: 100%;
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    .queued-files,
    .queued-file bdi {
      color: ${muted};
      font-size: 0.875em;
    }
    .queued-actions {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      justify-content: flex-end;
      margin-inline-start: auto;
    }
    .queued .send-now {
      font-size: 0.8125em;
    }
    .queued-editor {
      flex: 1;
      min-width: 0;
      margin-block: 2px;
      padding: 2px 4px 4px;
      border: 1px solid ${border};
      border-radius: calc(${radius} * 0.66);
      background: ${background};
    }
    .queued-editor:has(textarea:focus) {
      border-color: ${link};
    }
    .queued-editor textarea:focus-visible {
      outline: none;
    }
    .queued-editor .queued-actions {
      gap: 4px;
    }
    .queued-editor .primary {
      min-height: 32px;
      padding-inline: 12px;
    }
    .queued-file {
      display: flex;
      align-items: center;
      min-width: 0;
      padding-inline-start: 8px;
    }
    .queued-file:last-of-type {
      margin-inline-end: auto;
    }
    @container (width < 24em) {
      .queued {
        flex-wrap: wrap;
      }
      .queued-content {
        flex-basis: 100%;
      }
    }
    .enqueue .icon {
      width: 20px;
      height: 20px;
    }
  `,
];
