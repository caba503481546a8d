import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { minifyLiterals } from '../../../scripts/build/minify-literals.mjs';

/** The text of a tagged template, after the build. */
async function minified(tag: string, template: string): Promise<string> {
  const module = { name: 'module', resolveId: (id) => id, load: () => `export default ${tag}\`${template}\`;` };
  const [{ code }] = (await build({ input: 'module.ts', plugins: [module, minifyLiterals], write: false })).output;
  return code.slice(code.indexOf('`') + 1, code.lastIndexOf('`'));
}

test.for([
  [
    'a {\n  margin: ${x} ${y};\n  /* why */\n  width: calc(${x} + 1px);\n}',
    'a{margin:${x} ${y};width:calc(${x} + 1px)}',
  ],
  ['a {\n  top: ${x};\n  left: ${y}px;\n}', 'a{top:${x};left:${y}px}'],
  ['a  :hover { content: "\\\\\\\\  \\` \\u2014"; }', 'a :hover{content:"\\\\\\\\  \\` —"}'],
  ['var(--ghost-radius, ${x})', 'var(--ghost-radius, ${x})'],
  ['${x}\n\na {\n  top: 0;\n}', '${x} a{top:0}'],
  ['a {\n  ${x}\n  top: 0;\n}', 'a {\n  ${x}\n  top: 0;\n}'],
  ['a {\n  top: 0;\n\n  & b:hover {\n    top: 1px;\n  }\n}', 'a{top:0;& b:hover{top:1px}}'],
  ['a {\n  color: light-dark(#ffffff, ${x});\n}', 'a{color:light-dark(#ffffff,${x})}'],
  [
    '@container (width < 30em) {\n  :host(:state(busy)) b::part(icon) {\n    top: 0;\n  }\n}',
    '@container (width < 30em){:host(:state(busy)) b::part(icon){top:0}}',
  ],
])('the style sheet %j is built as %j', async ([source, expected]) => {
  expect(await minified('css', source)).toBe(expected);
});

test.for([
  ['\n  <div>\n    <b>a</b>\n    <!-- why -->\n    ${x}\n  </div>\n', ' <div> <b>a</b> ${x} </div> '],
  ['<div>a</div>\n<div>b</div><x-y></x-y>\n<x-y></x-y>', '<div>a</div> <div>b</div><x-y></x-y> <x-y></x-y>'],
  [
    '<a\n  id=""\n  .someValue=${x}\n  ?hidden=${x}\n  @click=${x}\n  ${x}\n>&lt;${x};</a>',
    '<a id="" .someValue="${x}" ?hidden="${x}" @click="${x}" ${x}>&lt;${x};</a>',
  ],
  ['<p style="top: ${x}; left: ${y}">Note: ${x}</p>', '<p style="top: ${x}; left: ${y}">Note: ${x}</p>'],
  ['<pre> a\n  ${x}</pre><textarea> a\n  b</textarea>', '<pre> a\n  ${x}</pre><textarea> a\n  b</textarea>'],
])('the markup %j is built as %j', async ([source, expected]) => {
  expect(await minified('html', source)).toBe(expected);
});

test('shapes in an svg template stay siblings', async () => {
  expect(await minified('svg', '<path\n  d="M0 0"\n/>\n<circle r="1" />')).toBe('<path d="M0 0"/> <circle r="1"/>');
});
