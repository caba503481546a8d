import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';

const bundle = createRequire(import.meta.url).resolve('marked');
const folder = join(dirname(bundle), '../src');
const { sources, sourcesContent } = JSON.parse(readFileSync(`${bundle}.map`, 'utf8'));
const files = new Map(sources.map((name, index) => [join(folder, basename(name)), sourcesContent[index]]));
const entry = join(folder, 'lexing.ts');
files.set(
  entry,
  "export { _Lexer as Lexer } from './Lexer.ts'; export { _Tokenizer as Tokenizer } from './Tokenizer.ts';",
);

/**
 * Ghost uses marked's lexer only, but marked ships as one file from which no bundler can drop the HTML renderer.
 * This resolves it to its own unchanged modules, which its source map holds.
 */
export const markedLexer = {
  name: 'marked-lexer',
  resolveId: (id, importer) => (id === 'marked' ? entry : files.has(importer) ? join(folder, id) : null),
  load: (id) => files.get(id),
};
