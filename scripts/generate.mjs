// Writes the files that follow from the source. With --check, it writes nothing and fails if one is out of date.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './build/entries.mjs';
import { classesEntry } from './generate/classes.mjs';
import { vsCodeData, webTypes } from './generate/editor-data.mjs';
import { exportList } from './generate/exports.mjs';
import { frameworkFiles } from './generate/framework-types.mjs';
import { createManifest } from './generate/manifest.mjs';
import { apiReference, llmsText } from './generate/reference.mjs';
import { typePages } from './generate/type-pages.mjs';

const onlyChecks = process.argv.includes('--check');

function reportOutdated(name) {
  console.error(`${name} is out of date. Run npm run generate.`);
  process.exitCode = 1;
}

function output(name, content) {
  const path = join(root, name);
  const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
  if (existsSync(path) && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === text) return;
  if (onlyChecks) return reportOutdated(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

output('src/classes.ts', classesEntry());

const manifest = createManifest();
const elements = manifest.modules.flatMap(({ declarations }) => declarations);
output('custom-elements.json', manifest);
output('editor/vscode.html-custom-data.json', vsCodeData(elements));
output('editor/web-types.json', webTypes(elements));

const bindings = new Map(await frameworkFiles(manifest));
for (const [name, code] of bindings) output(name, code);
for (const name of readdirSync(join(root, 'src/components')).map((file) => `src/components/${file}`)) {
  if (bindings.has(name)) continue;
  if (onlyChecks) reportOutdated(name);
  else rmSync(join(root, name));
}

// These list the entries, so they come after the React components, each of which is an entry.
const { pages, addresses } = typePages(elements);
for (const [name, text] of pages) output(`docs/reference/types/${name}`, text);
output('docs/reference/api.md', apiReference(elements, addresses));
output('llms.txt', llmsText(elements, addresses));
output('test/src/package/exports.txt', exportList());
