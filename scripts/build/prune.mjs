import ts from 'typescript';

const parse = (code) => ts.createSourceFile('module.ts', code, ts.ScriptTarget.Latest, true);

function cut(code, isDropped) {
  const dropped = [];
  (function visit(node) {
    if (isDropped(node)) dropped.push(node);
    else ts.forEachChild(node, visit);
  })(parse(code));
  return dropped.reduceRight((rest, node) => rest.slice(0, node.pos) + rest.slice(node.end).replace(/^,/, ''), code);
}

/** Drops the methods and object properties with these names, and then the constants that only they used. */
export function prune(code, names) {
  const isMember = (node) =>
    ts.isMethodDeclaration(node) || ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);
  let pruned = cut(code, (node) => isMember(node) && names.includes(node.name.getText()));
  for (let before; before !== pruned;) {
    before = pruned;
    const uses = new Map();
    (function count(node) {
      if (ts.isIdentifier(node)) uses.set(node.text, (uses.get(node.text) ?? 0) + 1);
      ts.forEachChild(node, count);
    })(parse(before));
    const isOwnConstant = (node) => ts.isVariableStatement(node) && ts.isSourceFile(node.parent) && !node.modifiers;
    pruned = cut(
      before,
      (node) => isOwnConstant(node) && uses.get(node.declarationList.declarations[0].name.getText()) === 1,
    );
  }
  return pruned;
}
