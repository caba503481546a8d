import '../../../elements/parts/diff/define.js';
import '../../../elements/parts/terminal/define.js';
import '../../../elements/parts/usage/define.js';
import type { Exhibit } from '../state.js';

const testRun = [
  '\x1b[1m\x1b[46m RUN \x1b[49m\x1b[22m \x1b[36mv4.1.0\x1b[39m \x1b[90m/shop\x1b[39m\n',
  ' \x1b[32m✓\x1b[39m test/cart.test.ts \x1b[2m(12 tests)\x1b[22m \x1b[33m310ms\x1b[39m',
  ' \x1b[31m×\x1b[39m test/price.test.ts \x1b[2m(1 failed)\x1b[22m\n',
  '\x1b[41m\x1b[1m FAIL \x1b[22m\x1b[49m rounds a half cent up',
  '\x1b[38;5;226mwarning\x1b[m \x1b[38;2;20;20;120mexpected 1.01\x1b[m, \x1b[7mgot 1\x1b[m',
].join('\n');
const numbered = (count: number, word: string) =>
  Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`).join('');

const terminal: Exhibit = {
  tag: 'ghost-terminal',
  title: 'Terminal',
  summary: 'A command’s output, with its colours and progress bars.',
  states: [
    {
      name: 'Failed',
      shows: '.lines span',
      attributes: { command: 'npm test', 'exit-code': '1' },
      properties: { output: testRun },
    },
    {
      name: 'Running',
      shows: '.head div',
      attributes: { command: 'npm run build', streaming: '' },
      properties: { output: 'Bundling\n[#---] 25%\r[###-] 75%' },
    },
    { name: 'No output', shows: '[part=terminal-status]', attributes: { command: 'mkdir dist', 'exit-code': '0' } },
    { name: 'Long', shows: '[aria-busy=false] .gap', properties: { output: numbered(1200, 'Compiled module') } },
  ],
};

const oldText = `${numbered(9, '// Rule')}export function price(cents: number) {\n  return Math.floor(cents) / 100;\n}\n`;
const texts = {
  oldText,
  newText: oldText.replace('  return Math.floor', '  assertFinite(cents);\n  return Math.round'),
};
const patch = `diff --git a/src/cart.ts b/src/cart.ts
--- a/src/cart.ts
+++ b/src/cart.ts
@@ -98,3 +98,3 @@ function total(items) {
   const sum = items.reduce(add, 0);
-  return sum + shipping;
+  return sum + shippingFor(sum);
 }
\\ No newline at end of file
diff --git a/notes.md b/docs/notes.md
rename from notes.md
rename to docs/notes.md
diff --git a/logo.png b/logo.png
new file mode 100644
Binary files /dev/null and b/logo.png differ
`;

const diff: Exhibit = {
  tag: 'ghost-diff',
  title: 'Diff',
  summary: 'Changes to files, from a patch or from two texts.',
  states: [
    { name: 'Two texts', shows: '.unfold', attributes: { path: 'src/price.ts' }, properties: texts },
    { name: 'Side by side', shows: '.added', attributes: { path: 'src/price.ts', layout: 'split' }, properties: texts },
    { name: 'Several files', shows: '.file', properties: { patch } },
    {
      name: 'Hidden characters',
      shows: 'mark',
      attributes: { exact: '', excerpt: '' },
      properties: { oldText: 'role === "user"', newText: 'role === "user\u200b"' },
    },
    { name: 'Long', shows: '[aria-busy=false] .gap', properties: { newText: numbered(700, 'Entry') } },
  ],
};

const counts = { inputTokens: 81_200, cachedInputTokens: 64_000, outputTokens: 2900, contextTokens: 84_100 };

const usage: Exhibit = {
  tag: 'ghost-usage',
  title: 'Usage',
  summary: 'Tokens, and how full the model’s context is.',
  states: [
    { name: 'Tokens', shows: 'button', properties: { usage: counts } },
    { name: 'Nearly full', shows: '.full', attributes: { 'context-window': '90000' }, properties: { usage: counts } },
    {
      name: 'Details',
      shows: '.placed',
      attributes: { 'context-window': '200000' },
      properties: { usage: counts },
      clicks: ['button'],
      interrupts: true,
    },
  ],
};

export const views = [terminal, diff, usage];
