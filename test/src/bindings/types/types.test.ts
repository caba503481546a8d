import { join } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { entries, root } from '../../../../scripts/build/entries.mjs';

it('types renderers and tool views from a message type, in every binding', { timeout: 180_000 }, () => {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const paths = Object.fromEntries(entries().map(({ specifier, source }) => [specifier, [join(root, source)]]));
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
  const files = [join(import.meta.dirname, 'uses.ts'), join(root, 'test/docs/examples/typed-renderers.ts')];
  const program = ts.createProgram(files, { ...options, paths, noEmit: true, declaration: false });
  const errors = files.flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)));
  expect(ts.formatDiagnostics(errors, ts.createCompilerHost(options))).toBe('');
});
