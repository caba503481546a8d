import { css } from 'lit';

export const styles = css`
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: inherit;
    gap: 8px;
  }
  .button {
    flex: 0 1 auto;
    padding: 8px 14px;
    font-weight: 400;
    overflow-wrap: anywhere;
  }
`;
