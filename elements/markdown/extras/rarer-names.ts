/** The languages that only highlight.js colours, each with the other names that models give it. */
const NAMES = {
  clojure: ['clj'],
  cmake: [],
  dart: [],
  dos: ['bat', 'batch', 'cmd'],
  elixir: ['ex', 'exs'],
  erlang: ['erl'],
  fortran: ['f90'],
  fsharp: ['f#', 'fs'],
  groovy: ['gradle'],
  haskell: ['hs'],
  ini: ['cfg', 'env', 'dotenv', 'properties'],
  julia: ['jl'],
  latex: ['tex'],
  lisp: ['elisp'],
  makefile: ['make'],
  matlab: ['octave'],
  nginx: [],
  nix: [],
  objectivec: ['objc', 'objective-c'],
  ocaml: ['ml'],
  perl: ['pl'],
  protobuf: ['proto'],
  r: [],
  scala: [],
  scheme: ['racket', 'scm'],
  vbnet: ['vb', 'vba', 'vbs', 'vbscript'],
  verilog: ['systemverilog', 'sv'],
  x86asm: ['asm', 'assembly', 'nasm'],
};

export type RarerLanguage = keyof typeof NAMES;

export const rarerLanguages = new Map(
  Object.entries(NAMES).flatMap(([id, aliases]) => [id, ...aliases].map((name) => [name, id as RarerLanguage])),
);
