import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { prune } from './prune.mjs';

/** What Ghost never calls: it scans inline text and pairs emphasis itself, shows HTML as typed, and is never pedantic. */
const UNUSED = {
  'Lexer.ts': 'lex lexInline inlineTokens linkInText #inlineTokensInner #tokenizeInlines #maskBlocks #maskSrc',
  'Tokenizer.ts': 'html emStrong del br inlineText',
  'rules.ts': `pedantic breaks html br del delLDelim delRDelim emStrongLDelim emStrongRDelimAst emStrongRDelimUnd blockSkip
    punctuation reflinkSearch anyPunctuationOutsideCode outputLinkReplace unicodeAlphaNumeric numericCharacterReference
    numericCharacterReferenceOrAmpersand escapeTest escapeReplace escapeTestNoEncode escapeReplaceNoEncode percentDecode
    carriageReturn notSpaceStart endingNewline`,
};

const bundle = createRequire(import.meta.url).resolve('marked');
const folder = join(dirname(bundle), '../src');
const { sources, sourcesContent } = JSON.parse(readFileSync(`${bundle}.map`, 'utf8'));
const files = new Map(
  sources.map((path, index) => {
    const name = basename(path);
    const code = sourcesContent[index].replaceAll('this.options.pedantic', 'false');
    return [join(folder, name), name in UNUSED ? prune(code, UNUSED[name].split(/\s+/)) : code];
  }),
);
const entry = join(folder, 'lexing.ts');
files.set(
  entry,
  "export { _Lexer as Lexer } from './Lexer.ts'; export { _Tokenizer as Tokenizer } from './Tokenizer.ts';",
);

const kept = [...files].flatMap(([path, code]) => (/(Lexer|Tokenizer)\.ts$/.test(path) ? code : [])).join('');
const missed = UNUSED['rules.ts']
  .split(/\s+/)
  .filter((rule) => new RegExp(`(rules\\.(block|inline)|other)\\.${rule}\\b`).test(kept));
if (missed.length) throw new Error(`marked still uses the rules ${missed}. Take them off the list of what is unused.`);

/**
 * marked ships as one file, from which no bundler can drop what Ghost does not use. This resolves it to its own
 * modules, which its source map holds, less that. The element tests run on the result.
 */
export const markedLexer = {
  name: 'marked-lexer',
  resolveId: (id, importer) => (id === 'marked' ? entry : files.has(importer) ? join(folder, id) : null),
  load: (id) => files.get(id),
};
