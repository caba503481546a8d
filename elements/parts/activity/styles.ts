import { css } from 'lit';

export const styles = css`
  .line {
    position: relative;
  }
  .label {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .word {
    flex: none;
    font-weight: 500;
  }
  ol {
    margin: 0;
    padding: 0;
    font-size: 0.9375em;
    list-style: none;
  }
`;
