import { join } from 'node:path';
import ts from 'typescript';
import { entries, root } from '../build/entries.mjs';

const OPTIONS = {
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  noLib: true,
  types: [],
};

/** A program of the package's own files. Reading its dependencies' types would take seconds, and add no name. */
export function createProgram(paths) {
  const host = ts.createCompilerHost(OPTIONS);
  host.resolveModuleNameLiterals = (names, importer) =>
    names.map(({ text }) => (text.startsWith('.') ? ts.resolveModuleName(text, importer, OPTIONS, host) : {}));
  return ts.createProgram(paths, OPTIONS, host);
}

/** Whether an export exists at run time. */
function isValue(symbol, checker) {
  if (!(symbol.flags & ts.SymbolFlags.Alias)) return !!(symbol.flags & ts.SymbolFlags.Value);
  if (symbol.declarations.some(ts.isTypeOnlyImportOrExportDeclaration)) return false;
  const target = checker.getImmediateAliasedSymbol(symbol);
  return !target || isValue(target, checker);
}

/** Every entry with the names that it exports, one to a line, so that a change of the public API shows in a diff. */
export function exportList() {
  const all = entries().sort((a, b) => (a.specifier < b.specifier ? -1 : 1));
  const program = createProgram(all.map(({ source }) => join(root, source)));
  const checker = program.getTypeChecker();
  const sections = all.map(({ specifier, source }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(join(root, source)));
    const lines = checker
      .getExportsOfModule(module)
      .map((symbol) => `  ${isValue(symbol, checker) ? 'value' : 'type'} ${symbol.name}\n`);
    return `${specifier}\n${lines.sort().join('')}`;
  });
  return sections.join('\n');
}
