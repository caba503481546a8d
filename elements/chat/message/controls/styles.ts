import { css } from 'lit';
import { mentionStyles } from '../../../shared/templates/marked-text.js';
import { textBoxStyles } from '../../../shared/templates/text-box.js';
import { background, border, muted, radius, surface, text } from '../../../shared/theme/tokens.js';

const confirmationStyles = css`
  .confirm {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 16px;
    margin-block: 8px 12px;
    padding: 10px;
    padding-inline-start: 14px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${background};
    color: ${text};
  }
  article:has(.confirm, .comment) .actions {
    opacity: 1;
  }
  .content > .confirm {
    margin-inline: 12px;
  }
  .confirm p {
    flex: 1 1 16em;
    margin: 0;
    font-size: 0.875em;
    line-height: 1.45;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
    margin-inline-start: auto;
  }
`;

/** On a phone the text of a failed run's notice takes the whole width, and its buttons stand beside Details. */
const narrowNoticeStyles = css`
  @media (max-width: 26em) {
    .content > .notice > .notice-text {
      flex-basis: calc(100% - 3em);
    }
    .content > .notice > details:not([open]) {
      flex: 1 1 auto;
    }
    .content > .notice > .button {
      order: 1;
      margin-block: 0 6px;
    }
  }
`;

const boxStyles = css`
  .editor {
    padding: 10px;
    border: 1px solid transparent;
    border-radius: calc(${radius} * 1.5);
    background: ${surface};
  }
  .editor:has(textarea:focus) {
    border-color: ${muted};
  }
  .comment {
    margin-block: 4px 12px;
    scroll-margin-bottom: 12px;
  }
  .commented .icon {
    fill: currentColor;
  }
  .editor > .confirm {
    margin-bottom: 0;
  }
  .editor > .buttons {
    margin-top: 8px;
  }
  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin: 0 0 6px;
    padding: 0;
    list-style: none;
  }
  .files li {
    display: flex;
    align-items: center;
    max-width: min(100%, 18em);
    padding-inline-start: 12px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${background};
  }
  .files bdi {
    overflow: hidden;
    font-size: 0.875em;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`;

export const failureStyles = [confirmationStyles, narrowNoticeStyles];
export const editorStyles = [textBoxStyles, mentionStyles, boxStyles, confirmationStyles];
