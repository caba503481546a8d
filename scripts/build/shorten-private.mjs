import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root, sourceFiles } from './entries.mjs';

/** The classes that the package extends. They keep their names, so that a subclass cannot take the same short one. */
const BASE_CLASSES = new Set(
  sourceFiles().flatMap((path) => readFileSync(join(root, path), 'utf8').match(/(?<=\bextends )\w+/g) ?? []),
);

const isThis = (node) => node?.kind === ts.SyntaxKind.ThisKeyword;

/** A decorated member is a reactive property, which Lit knows by its name. */
function isPlainPrivate(node) {
  const isPrivate = ts.canHaveModifiers(node) && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;
  return isPrivate && node.name && !ts.isParameter(node) && !ts.getDecorators(node)?.length;
}

/** Where one file declares its private members and reads them from `this`, and the names that it also reads from other objects. */
function findUses(file) {
  const declared = new Set();
  const others = new Set();
  const uses = [];
  (function visit(node) {
    if (isPlainPrivate(node)) {
      declared.add(node.name.text);
      uses.push({ name: node.name });
    } else if (ts.isPropertyAccessExpression(node)) {
      if (isThis(node.expression)) uses.push({ name: node.name });
      else others.add(node.name.text);
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      const name = node.propertyName ?? node.name;
      if (isThis(node.parent.parent.initializer)) uses.push({ name, isShorthand: !node.propertyName });
      else others.add(name.text);
    }
    ts.forEachChild(node, visit);
  })(file);
  return uses.filter(({ name }) => declared.has(name.text) && !others.has(name.text));
}

/** A Rolldown plugin that gives the elements' private members short names, which a user's minifier may not do for a property. */
export const shortenPrivate = {
  name: 'shorten-private',
  transform: {
    filter: { id: /[\\/]elements[\\/].*\.ts$/, code: 'private ' },
    handler(code, id) {
      const file = ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true);
      const classes = file.statements.filter(ts.isClassDeclaration);
      // In a file with two classes, `this` may be either.
      if (classes.length !== 1 || BASE_CLASSES.has(classes[0].name.text)) return null;
      const uses = findUses(file);
      const names = [...new Set(uses.map(({ name }) => name.text))];
      return uses
        .sort((a, b) => b.name.pos - a.name.pos)
        .reduce((text, { name, isShorthand }) => {
          const short = `$${names.indexOf(name.text).toString(36)}`;
          return (
            text.slice(0, name.getStart()) + (isShorthand ? `${short}: ${name.text}` : short) + text.slice(name.end)
          );
        }, code);
    },
  },
};
