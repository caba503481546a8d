// dist/cdn/launcher.js is a bundle of its own, so that ghost.js stays one request. It takes the chat from ghost.js.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './entries.mjs';

const KIT = 'ghost-kit:';

const chatFromKit = {
  name: 'chat-from-kit',
  resolveId: {
    filter: { id: /\/chat\/chat\/define\.js$|^\.\/ghost\.js$/ },
    handler: () => ({ id: KIT, external: true, moduleSideEffects: true }),
  },
};

/** Only a server calls `unsafeHTML`, but its class has side effects, so no bundler drops it. */
const withoutServerDirective = {
  name: 'without-server-directive',
  load: { filter: { id: /[\\/]lit[\\/]directives[\\/]unsafe-html\.js$/ }, handler: () => 'export let unsafeHTML;' },
};

/** The keys of the strings that the launcher's own code shows. */
function launcherKeys() {
  const folder = join(root, 'elements/workspace/launcher');
  const files = readdirSync(folder).map((name) => join(folder, name));
  const code = [...files, join(root, 'elements/shared/lazy/lazy-controller.ts')].map((path) =>
    readFileSync(path, 'utf8'),
  );
  return new Set(code.join('').match(/(?<=\b(t|text)\(')\w+/g));
}

/** Leaves in each table of strings only the launcher's. The chat has the whole tables, in ghost.js. */
const launcherStringsOnly = {
  name: 'launcher-strings-only',
  transform: {
    filter: { id: /[\\/]i18n[\\/](strings|packs[\\/]\w+)\.ts$/ },
    handler(code, id) {
      const keys = launcherKeys();
      const file = ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true);
      const table = file.statements
        .filter(ts.isVariableStatement)
        .map(({ declarationList }) => declarationList.declarations[0].initializer)
        .find(ts.isObjectLiteralExpression);
      const kept = table.properties.filter(({ name }) => keys.has(name?.text)).map((entry) => entry.getText());
      return `${code.slice(0, table.getStart())}{ ${kept.join(', ')} }${code.slice(table.end)}`;
    },
  },
};

/** What the launcher's bundle adds to the options of a build. */
export const launcherOptions = {
  plugins: [chatFromKit, withoutServerDirective, launcherStringsOnly],
  treeshake: { manualPureFunctions: ['css', 'directive', 'lazy'] },
  checks: { pluginTimings: false, ineffectiveDynamicImport: false },
};

/** Gives each chunk the way to ghost.js from its own folder. */
export function linkToKit(chunks) {
  return chunks.map(({ fileName, moduleIds, code }) => ({
    fileName,
    moduleIds,
    code: code.replaceAll(KIT, fileName.includes('/') ? '../ghost.js' : './ghost.js'),
  }));
}
