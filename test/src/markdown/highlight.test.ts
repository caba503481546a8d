import { describe, expect, it } from 'vitest';
import { extras } from '../../../elements/markdown/extras/lazy.js';
import { rarerLanguages } from '../../../elements/markdown/extras/rarer-names.js';
import { MarkdownRenderer } from '../../../elements/markdown/renderer.js';
import { richSyntax } from '../../../elements/markdown/rich-syntax.js';
import { capped, draw, elementsOf, seeded, textOf } from './support.js';

await Promise.all([extras.highlight.load(), extras.highlightRarer.load()]);

const SAMPLES = {
  bash: 'if true; then echo "a"; fi',
  c: 'return "a";',
  cpp: 'return "a";',
  'c#': 'return "a";',
  css: 'a { content: "a" }',
  diff: '+ a',
  Dockerfile: 'FROM node',
  glsl: 'uniform float a;',
  go: 'func a() {}',
  graphql: 'query { a }',
  hcl: 'name = "a"',
  html: '<a href="b">',
  java: 'return "a";',
  js: 'let a',
  json: '{"a": 1}',
  jsx: 'let a = <b />',
  kotlin: 'val a = 1',
  lua: 'local a',
  php: 'echo "a";',
  powershell: 'if ($a) {}',
  python: 'def a(): pass',
  ruby: 'def a; end',
  rust: 'fn a() {}',
  sql: 'SELECT 1',
  postgresql: 'SELECT 1',
  svelte: '<a href="b">',
  swift: 'let a = 1',
  toml: 'a = "b"',
  ts: 'let a',
  vue: '<a href="b">',
  xml: '<a b="c"/>',
  yaml: 'a: "b"',
  zig: 'const a = 1;',
  asm: 'mov eax, 1',
  bat: '@echo off',
  clojure: '(defn a [] 1)',
  cmake: 'project(a)',
  dart: 'var a = 1;',
  elixir: 'def a do end',
  erlang: 'a() -> "b".',
  fortran: 'program a',
  'f#': 'let a = 1',
  groovy: 'def a = 1',
  haskell: 'import A',
  ini: 'a = 1',
  julia: 'function a() end',
  latex: '\\section{a}',
  lisp: '(defun a () 1)',
  makefile: 'all: a',
  matlab: 'if a, end',
  nginx: 'listen 80;',
  nix: 'let a = 1; in a',
  objc: '@interface A',
  ocaml: 'let a = 1',
  perl: 'my $a;',
  protobuf: 'message A {}',
  R: 'a <- function() 1',
  scala: 'val a = 1',
  scheme: '(define a 1)',
  vba: 'Dim a As String',
  verilog: 'module a;',
};

const drawCode = (language, code) =>
  elementsOf(draw(`~~~~~~${language}\n${code}`, false, new MarkdownRenderer('highlight', richSyntax))).filter(
    ({ tag }) => tag === 'code',
  );
const styled = (nodes, style) =>
  elementsOf(nodes)
    .filter(({ attributes }) => style.test(attributes.class))
    .map(({ children }) => children[0]);
const COLOURS = /^(keyword|string|comment|literal|name|added)$/;

it('colours each language', () => {
  const plain = Object.entries(SAMPLES).filter(([language, code]) => !styled(drawCode(language, code), COLOURS).length);
  expect(plain).toEqual([]);
  expect(styled(drawCode('constructor', 'let a'), COLOURS)).toEqual([]);
});

it('carries a comment or a string through the pieces of a long block', () => {
  for (const [language, open, close] of [
    ['haskell', '{-', '-}'],
    ['scala', 'x = """', '"""'],
    ['dart', '/*', '*/'],
    ['R', 'x <- "', '"'],
    ['julia', '#=', '=#'],
  ]) {
    const nodes = drawCode(language, `${open}\n${'if <inside> & so\n'.repeat(50)}${close}\n  if`);
    expect(styled(nodes, /keyword/), language).toEqual(['if']);
  }
});

it('keeps every character of code in no order, within the caps', () => {
  const BITS = [
    ...'\n\n  "\'`\\/*#<>&(){}[]$%@=-:;.a1😀',
    '&amp;',
    '<span class="a">',
    '</span>',
    'if ',
    '"""',
    '<<A\n',
  ];
  for (const [index, language] of Object.keys(SAMPLES).entries()) {
    const { pick, times, int } = seeded(index + 1);
    for (const code of [times(1500, () => pick(BITS)), times(int(1, 3), () => pick(BITS)).repeat(300)]) {
      const text = `a${code}b`;
      expect(textOf(capped([language, code], () => drawCode(language, text))), language).toBe(text);
    }
  }
});

describe('the work for a token in a long fence', () => {
  for (const language of ['js', 'scala']) {
    it(`stays flat in ${language}`, () => {
      const extra = rarerLanguages.has(language) ? extras.highlightRarer : extras.highlight;
      const library = extra.value;
      const coloured = [0, 0, 0];
      let third;
      extra.provide({
        tokenizeCode: (source, name) => ((coloured[third] += source.length), library.tokenizeCode(source, name)),
      });
      const text = `\`\`\`${language}\n${Array.from({ length: 900 }, (_, line) => `var a${1000 + line} = f("b");\n`).join('')}`;
      const renderer = new MarkdownRenderer('highlight', richSyntax);
      for (let end = 0; end < text.length; end += 20) {
        third = Math.floor((3 * end) / text.length);
        draw(text.slice(0, end), true, renderer);
      }
      extra.provide(library);
      expect(coloured[2]).toBeLessThan(coloured[0] * 1.1);
      expect(coloured[2] / (text.length / 60)).toBeLessThan(400);
    });
  }
});
