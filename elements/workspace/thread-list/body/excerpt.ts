import { html } from 'lit';

/** How much may stand before the match, in characters, for the match to be in sight in a narrow row. */
const LEAD = 14;

const escapeForPattern = (word: string) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A row's second line. For a search it starts just before the first match, which is bold, and has no marks of emphasis or code. */
export function renderExcerpt(excerpt: string, query: string): unknown {
  const words = query.match(/\S+/g);
  const text = excerpt.replace(/\*\*|`/g, '');
  const match = words && new RegExp(words.map(escapeForPattern).join('|'), 'iu').exec(text);
  if (!match) return excerpt;
  const before = [...text.slice(0, match.index)];
  const lead =
    before.length > LEAD
      ? `…${before
          .slice(-LEAD)
          .join('')
          .replace(/^\S*\s/, '')}`
      : before.join('');
  return html`${lead}<b>${match[0]}</b>${text.slice(match.index + match[0].length)}`;
}
