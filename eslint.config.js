import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import importX from 'eslint-plugin-import-x';
import { configs as lit } from 'eslint-plugin-lit';
import tseslint from 'typescript-eslint';
import { noTypeCycle } from './scripts/no-type-cycle.mjs';

const SOURCE = ['runtime/**/*.ts', 'elements/**/*.ts', 'src/**/*.ts'];
const forbid = (files, regex, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});

const MAX_LINE_LENGTH = 160;

/** Prettier cannot break a long template or comment, so this rule catches those. */
const maxLineLength = {
  create: (context) => ({
    Program() {
      for (const [index, line] of context.sourceCode.lines.entries()) {
        if (line.length <= MAX_LINE_LENGTH) continue;
        context.report({
          loc: { line: index + 1, column: 0 },
          message: `The line is over ${MAX_LINE_LENGTH} characters.`,
        });
      }
    },
  }),
};

export default tseslint.config(
  { ignores: ['**/dist/', '**/node_modules/', '**/.*/', 'bench/out/', 'test-results/'] },
  tseslint.configs.recommended,
  lit['flat/recommended'],
  {
    files: SOURCE,
    extends: [tseslint.configs.recommendedTypeChecked, importX.flatConfigs.typescript],
    languageOptions: { parserOptions: { projectService: true } },
    settings: { 'import-x/resolver-next': [createTypeScriptImportResolver()] },
    rules: {
      // Lit calls a template's listeners with the element as `this`.
      '@typescript-eslint/unbound-method': 'off',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  {
    files: SOURCE,
    ignores: ['**/*icons.ts', 'elements/shared/i18n/packs/**'],
    plugins: { ghost: { rules: { 'max-line-length': maxLineLength, 'no-type-cycle': noTypeCycle } } },
    rules: { 'ghost/max-line-length': 'error' },
  },
  {
    files: ['elements/**/*.ts'],
    ignores: ['**/*icons.ts', 'elements/shared/i18n/packs/**'],
    rules: { 'ghost/no-type-cycle': 'error' },
  },
  // Imports run one way: src, then elements, then runtime.
  forbid(['runtime/**'], '^[^.]|/(elements|src)/', 'The runtime imports only itself.'),
  forbid(['elements/**'], '\\.\\./src/', 'Elements import only elements and the runtime.'),
  forbid(['src/adapters/**'], '/(elements|connect)/|^(lit|@lit/)', 'Adapters import only the runtime and their SDK.'),
  {
    files: ['runtime/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'customElements'] },
  },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-unused-expressions': 'off' },
  },
);
