import { join, relative } from 'node:path';
import ts from 'typescript';
import { entries, root } from '../build/entries.mjs';
import { createProgram } from './exports.mjs';

const isType = (node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
/** False for what the package only adds to, such as the DOM's map of tags. */
const isOwnType = (node) => isType(node) && ts.isSourceFile(node.parent);
const isPublic = (member) =>
  !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier) &&
  !ts.getJSDocTags(member).some(({ tagName }) => tagName.text === 'internal');

/** What a declaration says of its types. For a function or a class, that leaves out the code. */
function signatureOf(node) {
  if (ts.isClassDeclaration(node)) return node.members.filter(isPublic).flatMap(signatureOf);
  if (isType(node)) return [node];
  return [...(node.typeParameters ?? []), ...(node.parameters ?? []).map(({ type }) => type), node.type].filter(
    Boolean,
  );
}

/**
 * Every type and function that an entry exports, and every type of the package that one of those, or a public class, names.
 * Each has `name`, `file`, `declarations`, `specifiers` (the entries that export it) and `uses` (the others that it names).
 */
export function findPublicTypes() {
  const all = entries();
  const program = createProgram(all.map(({ source }) => join(root, source)));
  const checker = program.getTypeChecker();
  const resolve = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const found = new Map();

  function typesIn(node) {
    const named = ts.isIdentifier(node) && resolve(checker.getSymbolAtLocation(node));
    const types = named && named.declarations?.some(isOwnType) ? [add(named)] : [];
    ts.forEachChild(node, (child) => void types.push(...typesIn(child)));
    return types;
  }

  function add(symbol) {
    if (found.has(symbol)) return found.get(symbol);
    const declarations = symbol.declarations.filter((node) => isType(node) || ts.isFunctionDeclaration(node));
    const file = relative(root, declarations[0].getSourceFile().fileName).replaceAll('\\', '/');
    const item = { name: symbol.name, file, declarations, specifiers: [] };
    found.set(symbol, item);
    item.uses = [...new Set(declarations.flatMap(signatureOf).flatMap(typesIn))].filter((other) => other !== item);
    return item;
  }

  for (const { specifier, source } of all) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(join(root, source)));
    for (const symbol of checker.getExportsOfModule(module).map(resolve)) {
      const [node] = symbol.declarations ?? [];
      if (!node) continue;
      if (isType(node) || ts.isFunctionDeclaration(node)) add(symbol).specifiers.push(specifier);
      else if (ts.isClassDeclaration(node)) signatureOf(node).forEach(typesIn);
    }
  }
  return { checker, items: [...found.values()] };
}
