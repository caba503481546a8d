// Writes the files that follow from the source. With --check, it writes nothing and fails if one is out of date.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './build/entries.mjs';
import { classesEntry } from './generate/classes.mjs';
import { vsCodeData, webTypes } from './generate/editor-data.mjs';
import { createManifest } from './generate/manifest.mjs';
import { apiReference, llmsText } from './generate/reference.mjs';

function output(name, content) {
  const path = join(root, name);
  const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
  if (existsSync(path) && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === text) return;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date. Run npm run generate.`);
    process.exitCode = 1;
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

output('src/classes.ts', classesEntry());

const manifest = createManifest();
const elements = manifest.modules.flatMap(({ declarations }) => declarations);
output('custom-elements.json', manifest);
output('editor/vscode.html-custom-data.json', vsCodeData(elements));
output('editor/web-types.json', webTypes(elements));
output('docs/api.md', apiReference(elements));
output('llms.txt', llmsText(elements));

const frameworkTypes = [join(root, 'scripts/generate/framework-types.mjs'), ...process.argv.slice(2)];
if (spawnSync(process.execPath, frameworkTypes, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
