import { runInThisContext } from 'node:vm';
import minifyHtmlLiterals from '@lit-labs/rollup-plugin-minify-html-literals';
import { transformSync } from 'esbuild';

/** What the plugin writes in place of each `${}` of a template. */
const PLACEHOLDER = '@TEMPLATE_EXPRESSION();';
/** An identifier is valid almost anywhere in CSS, and the minifier keeps the spaces around it that matter. */
const CSS_PLACEHOLDER = 'ghost-placeholder-';

/** The plugin's own CSS minifier cannot parse a `${}` inside a value, as in `calc(${gap} + 1px)`, so esbuild does this. */
function minifyStyleSheet(source) {
  // A template with no rule is a value that another template uses.
  if (!source.includes('{')) return source;
  const sheet = runInThisContext(`\`${source}\``).replaceAll(PLACEHOLDER, CSS_PLACEHOLDER);
  const { code, warnings } = transformSync(sheet, { loader: 'css', minifyWhitespace: true, charset: 'utf8' });
  if (warnings.length) return source;
  const escaped = code.trim().replace(/[\\`]|\$\{/g, '\\$&');
  return escaped.replaceAll(CSS_PLACEHOLDER, PLACEHOLDER);
}

/** Whether a space between two elements shows depends on their CSS, so each run of white space in markup leaves one space. */
const MARKUP_OPTIONS = {
  conservativeCollapse: true,
  decodeEntities: false,
  keepClosingSlash: true,
  minifyCSS: false,
  removeEmptyAttributes: false,
};

function minifyTags(tags, minifyOptions) {
  const { transform } = minifyHtmlLiterals({
    failOnError: true,
    options: {
      minifyOptions,
      generateSourceMap: false,
      shouldMinify: ({ tag }) => tags.includes(tag),
      shouldMinifyCSS: ({ tag }) => tag === 'css' && tags.includes(tag),
    },
  });
  const filter = { id: /\.ts$/, code: tags.map((tag) => `${tag}\``) };
  return { name: `minify-${tags[0]}`, transform: { filter, handler: transform } };
}

/** Rolldown plugins that take the layout and the comments out of Lit's templates. What the templates draw stays the same. */
export const minifyLiterals = [
  minifyTags(['html', 'svg'], MARKUP_OPTIONS),
  minifyTags(['css'], { minifyCSS: minifyStyleSheet }),
];
