import { transformSync } from 'esbuild';
import ts from 'typescript';

/** Expressions stand in the style sheet as identifiers, around which the minifier keeps the spaces that matter. */
const HOLE = /ghost-hole-(\d+)-/g;

function minify(template) {
  const spans = template.templateSpans ?? [];
  const head = (template.head ?? template).text;
  const sheet = head + spans.map((span, index) => `ghost-hole-${index}-${span.literal.text}`).join('');
  // A template with no rule is a value for another one.
  if (!sheet.includes('{')) return template.getText();
  const { code, warnings } = transformSync(sheet, { loader: 'css', minifyWhitespace: true, charset: 'utf8' });
  if (warnings.length) return template.getText();
  const escaped = code.trim().replace(/[\\`]|\$\{/g, '\\$&');
  return `\`${escaped.replace(HOLE, (_, index) => `\${${spans[index].expression.getText()}}`)}\``;
}

/** Takes the whitespace and comments out of a module's Lit `css` templates. */
export function minifyCssTemplates(code) {
  const templates = [];
  const visit = (node) => {
    if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === 'css') templates.push(node.template);
    else ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('module.ts', code, ts.ScriptTarget.Latest, true));
  return templates.reduceRight(
    (text, node) => text.slice(0, node.getStart()) + minify(node) + text.slice(node.end),
    code,
  );
}

export const minifyCss = {
  name: 'minify-css',
  transform: { filter: { id: /\.ts$/, code: 'css`' }, handler: minifyCssTemplates },
};
