// highlight.js has far more grammars than sugar-high and is slower, so it colours only what that lacks.
import hljs from '@highlightjs/cdn-assets/es/core.js';
import clojure from '@highlightjs/cdn-assets/es/languages/clojure.min.js';
import cmake from '@highlightjs/cdn-assets/es/languages/cmake.min.js';
import dart from '@highlightjs/cdn-assets/es/languages/dart.min.js';
import dos from '@highlightjs/cdn-assets/es/languages/dos.min.js';
import elixir from '@highlightjs/cdn-assets/es/languages/elixir.min.js';
import erlang from '@highlightjs/cdn-assets/es/languages/erlang.min.js';
import fortran from '@highlightjs/cdn-assets/es/languages/fortran.min.js';
import fsharp from '@highlightjs/cdn-assets/es/languages/fsharp.min.js';
import groovy from '@highlightjs/cdn-assets/es/languages/groovy.min.js';
import haskell from '@highlightjs/cdn-assets/es/languages/haskell.min.js';
import ini from '@highlightjs/cdn-assets/es/languages/ini.min.js';
import julia from '@highlightjs/cdn-assets/es/languages/julia.min.js';
import latex from '@highlightjs/cdn-assets/es/languages/latex.min.js';
import lisp from '@highlightjs/cdn-assets/es/languages/lisp.min.js';
import makefile from '@highlightjs/cdn-assets/es/languages/makefile.min.js';
import matlab from '@highlightjs/cdn-assets/es/languages/matlab.min.js';
import nginx from '@highlightjs/cdn-assets/es/languages/nginx.min.js';
import nix from '@highlightjs/cdn-assets/es/languages/nix.min.js';
import objectivec from '@highlightjs/cdn-assets/es/languages/objectivec.min.js';
import ocaml from '@highlightjs/cdn-assets/es/languages/ocaml.min.js';
import perl from '@highlightjs/cdn-assets/es/languages/perl.min.js';
import protobuf from '@highlightjs/cdn-assets/es/languages/protobuf.min.js';
import r from '@highlightjs/cdn-assets/es/languages/r.min.js';
import scala from '@highlightjs/cdn-assets/es/languages/scala.min.js';
import scheme from '@highlightjs/cdn-assets/es/languages/scheme.min.js';
import vbnet from '@highlightjs/cdn-assets/es/languages/vbnet.min.js';
import verilog from '@highlightjs/cdn-assets/es/languages/verilog.min.js';
import x86asm from '@highlightjs/cdn-assets/es/languages/x86asm.min.js';
import type { RarerLanguage } from './rarer-names.js';
import type { Span, Tokenize } from './spans.js';

const GRAMMARS: Record<RarerLanguage, unknown> = {
  clojure,
  cmake,
  dart,
  dos,
  elixir,
  erlang,
  fortran,
  fsharp,
  groovy,
  haskell,
  ini,
  julia,
  latex,
  lisp,
  makefile,
  matlab,
  nginx,
  nix,
  objectivec,
  ocaml,
  perl,
  protobuf,
  r,
  scala,
  scheme,
  vbnet,
  verilog,
  x86asm,
};
for (const [name, grammar] of Object.entries(GRAMMARS)) hljs.registerLanguage(name, grammar);

/** By scope. Any other keeps the colour of the scope around it. */
const STYLES = new Map(
  Object.entries({
    keyword: ['keyword', 'meta'],
    string: ['string', 'regexp'],
    comment: ['comment'],
    literal: ['number', 'literal', 'type', 'symbol'],
    name: ['title', 'name', 'built_in', 'attr', 'attribute', 'section'],
  }).flatMap(([style, scopes]) => scopes.map((scope) => [scope, style])),
);

/** Some grammars take time that grows with the square of a line's length. */
const LONG_LINE = /^.{400}/m;
/** The library's output is escaped text in nested spans. It is read as tokens, and never parsed as HTML. */
const MARKUP = /<span class="(?:hljs-)?([\w-]*)[^>]*>|(<\/span>)|[^<]+/g;
const ESCAPES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'", '&amp;': '&' };

export const tokenizeCode: Tokenize = (source, language) => {
  if (LONG_LINE.test(source)) return { tokens: [], open: '' };
  const { value } = hljs.highlight(source, { language, ignoreIllegals: true });
  const tokens: Span[] = [];
  /** The open scopes, each with its style and the index of its first token. */
  const scopes: { style?: string; start: number }[] = [];
  let openFrom: number | undefined;
  for (const [markup, scope, closer] of value.matchAll(MARKUP)) {
    if (closer) scopes.pop();
    else if (scope !== undefined)
      scopes.push({ style: STYLES.get(scope) ?? scopes.at(-1)?.style, start: tokens.length });
    else {
      tokens.push([markup.replace(/&[^;]+;/g, (escape) => ESCAPES[escape]!), scopes.at(-1)?.style]);
      openFrom = scopes.find(({ style }) => style === 'string' || style === 'comment')?.start;
    }
  }
  const open = tokens
    .slice(openFrom ?? tokens.length)
    .map(([text]) => text)
    .join('');
  return { tokens, open };
};
