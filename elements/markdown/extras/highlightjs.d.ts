// The ES build of highlight.js comes without types.
declare module '@highlightjs/cdn-assets/es/core.js' {
  const hljs: {
    registerLanguage(name: string, grammar: unknown): void;
    highlight(code: string, options: { language: string; ignoreIllegals: boolean }): { value: string };
  };
  export default hljs;
}

declare module '@highlightjs/cdn-assets/es/languages/*' {
  const grammar: unknown;
  export default grammar;
}
