import { css } from 'lit';
import { background, border, link, muted, radius, text } from '../../shared/theme/tokens.js';

export const styles = css`
  .card {
    padding: 4px 12px;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: ${background};
    color: ${text};
  }
  .line {
    width: 100%;
    font-size: 0.875em;
  }
  .title,
  .progress {
    flex: none;
  }
  .title {
    color: ${text};
    font-weight: 500;
  }
  .current {
    min-width: 0;
    margin-inline-end: auto;
    overflow: hidden;
    color: ${text};
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .details {
    margin: 0 0 4px;
    padding: 0;
    border: 0;
  }
  ol {
    position: relative;
    max-height: var(--plan-list-height, none);
    margin: 0;
    padding: 0;
    overflow-y: auto;
    font-size: 0.875em;
    line-height: 1.5;
    list-style: none;
    scrollbar-width: thin;
  }
  ol:focus-visible {
    outline: 2px solid ${link};
  }
  li {
    display: flex;
    gap: 8px;
    padding-block: 2px;
    overflow-wrap: anywhere;
  }
  li .state {
    align-items: center;
    height: 1.5em;
    color: ${muted};
  }
  .in_progress {
    font-weight: 500;
  }
  .completed,
  .cancelled {
    color: ${muted};
  }
  .cancelled bdi {
    text-decoration: line-through;
  }
`;
