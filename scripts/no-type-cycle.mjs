import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const importsByFile = new Map();

/** The source files that `file` imports in any way: for values or types, statically or lazily. */
function importsOf(file) {
  if (!importsByFile.has(file)) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, 'utf8'));
    const paths = importedFiles
      .filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => resolve(dirname(file), fileName.replace(/\.js$/, '.ts')));
    importsByFile.set(file, paths.filter(existsSync));
  }
  return importsByFile.get(file);
}

/** The shortest chain of imports that leads from `start` back to it. */
function findCycle(start) {
  const chains = new Map([[start, []]]);
  for (const [file, chain] of chains) {
    for (const next of importsOf(file)) {
      if (next === start) return [...chain, next];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

/** An ESLint rule. `import-x/no-cycle` passes over type-only imports, which tie two files together just as much for a reader. */
export const noTypeCycle = {
  create: (context) => ({
    Program(node) {
      importsByFile.delete(context.filename);
      const chain = findCycle(context.filename)?.map((file) => relative(context.cwd, file));
      if (chain) context.report({ node, message: `Import cycle: ${chain.join(' → ')}` });
    },
  }),
};
