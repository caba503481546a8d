const QUOTE = /^\$(?:[a-z_]{2,30})?\$/i;
const KEYWORD_BEFORE = /\b(?:DO|AS|END;?|DELIMITER)\s*$/;
const LANGUAGE_AFTER = /^\s+(?:LANGUAGE\s|language (?:pl|sql))/;
const STATEMENT_AFTER = /^\s*(?:BEGIN|DECLARE|SELECT|begin|declare|select)(?:\s|$)/;

/** The `$$` or `$body$` at the start of `source`, if it quotes a block of SQL and so starts no formula. */
export function matchSqlQuote(source: string, before: string): string | undefined {
  const quote = QUOTE.exec(source)?.[0];
  if (!quote) return undefined;
  const after = source.slice(quote.length, quote.length + 40);
  if (KEYWORD_BEFORE.test(before) || LANGUAGE_AFTER.test(after)) return quote;
  // `$ab$;` and `$ab$ select` can be a formula in a sentence.
  const standsApart = quote === '$$' || /(?:\n|\b(?:do|end;?) )$/.test(before);
  return standsApart && (after[0] === ';' || STATEMENT_AFTER.test(after)) ? quote : undefined;
}
