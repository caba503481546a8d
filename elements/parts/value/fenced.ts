/** The code as Markdown: one fenced block that nothing in it can close. The fence is long, so that it need not grow with a stream. */
export function fenced(code: string, language = ''): string {
  let fence = '~'.repeat(16);
  while (code.includes(fence)) fence += fence;
  return `${fence}${/^[\w+#-]{1,20}$/.test(language) ? language : 'text'}\n${code}`;
}
