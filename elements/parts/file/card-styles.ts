import { css } from 'lit';
import { border, radius, surface, text } from '../../shared/theme/tokens.js';

/** An icon on a badge beside a few words, as the cards of a file and of an artifact both are. */
export const cardStyles = css`
  .card {
    display: flex;
    align-items: center;
    border: 1px solid ${border};
    border-radius: ${radius};
    background: none;
    color: ${text};
    font: inherit;
    line-height: 1.35;
    text-align: start;
    text-decoration: none;
  }
  .badge {
    display: grid;
    flex: none;
    place-items: center;
    width: 38px;
    height: 38px;
    border-radius: calc(${radius} * 0.66);
    background: ${surface};
  }
  .words {
    display: grid;
    grid-template-columns: minmax(0, auto);
    justify-items: start;
  }
`;
