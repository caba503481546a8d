import { css, html } from 'lit';
import { background, danger, mono } from '../../shared/theme/tokens.js';

/** Characters that draw nothing, pass for a space, or change the direction of what follows. */
const HIDDEN = /((?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Text for someone who must know exactly what it says: each hidden character is drawn as its code point. */
export function revealHidden(text: string): unknown[] {
  return text.split(HIDDEN).map((piece, index) => (index % 2 ? html`<mark>${codePoint(piece)}</mark>` : piece));
}

export const revealStyles = css`
  mark {
    margin-inline: 1px;
    padding: 0 3px;
    border: 1px solid;
    border-radius: 4px;
    background: ${background};
    color: ${danger};
    font: 0.8em ${mono};
    unicode-bidi: isolate;
  }
`;
