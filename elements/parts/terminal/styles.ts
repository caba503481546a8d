import { css } from 'lit';
import { background, danger, muted, surface } from '../../shared/theme/tokens.js';

export const styles = css`
  .frame {
    position: relative;
    background: ${surface};
  }
  .bar.alone {
    border-bottom: 0;
  }
  .title {
    max-height: 9em;
    overflow: auto;
  }
  span.title {
    color: ${muted};
  }
  code {
    unicode-bidi: isolate;
  }
  code::before {
    content: '$ ' / '';
    color: ${muted};
  }
  .failed {
    color: ${danger};
    font-weight: 500;
  }
  .lines {
    max-height: 24em;
    padding-block: 8px;
    overflow-anchor: none;
    line-height: 1.5;
  }
  .head,
  .tail {
    padding-inline: 12px;
    white-space: pre-wrap;
  }
  .gap {
    margin-block: 8px;
  }
  .button.jump,
  .button.jump:hover {
    position: absolute;
    right: 16px;
    bottom: 8px;
    width: 32px;
    min-height: 32px;
    background: ${background};
  }
`;
