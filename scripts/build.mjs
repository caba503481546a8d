// Builds dist/: a module and a declaration file for each source file, and the bundles for plain pages.
import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import ts from 'typescript';
import { compileAngular } from './build/angular.mjs';
import { withAllImports, zodOfAiSdk } from './build/chunks.mjs';
import { filesUnder, root, sourceFiles } from './build/entries.mjs';
import { launcherOptions, linkToKit } from './build/launcher.mjs';
import { licensesOf } from './build/licenses.mjs';
import { minifyLiterals } from './build/minify-literals.mjs';
import { sandboxPage } from './build/sandbox-page.mjs';
import { shortenPrivate } from './build/shorten-private.mjs';

const dist = join(root, 'dist');
const tsconfig = join(root, 'tsconfig.json');
const { options, fileNames } = ts.parseJsonConfigFileContent(
  ts.readConfigFile(tsconfig, ts.sys.readFile).config,
  ts.sys,
  root,
);
const common = {
  cwd: root,
  tsconfig,
  plugins: [shortenPrivate, ...minifyLiterals],
  write: false,
  checks: { pluginTimings: false },
};

async function modules() {
  const { output } = await build({
    ...common,
    input: sourceFiles(),
    platform: 'neutral',
    external: (id) => !/^[.\0]|^@oxc-project\/runtime/.test(id) && !isAbsolute(id),
    transform: { target: 'es2022' },
    // Users' bundlers drop unused code, by `sideEffects`.
    treeshake: false,
    // Each module stays a file of its own, so `'use client'` keeps its meaning.
    checks: { ...common.checks, moduleLevelDirective: false },
    output: {
      preserveModules: true,
      preserveModulesRoot: root,
      entryFileNames: ({ name }) => `${name.replace(/^_virtual.*\//, 'helpers/')}.js`,
    },
  });
  return output.map(({ fileName, code }) => [join(dist, fileName), code]);
}

async function bundleForPages(name, { plugins = [], ...more } = {}) {
  const { output } = await build({
    ...common,
    ...more,
    plugins: [...plugins, ...common.plugins],
    input: { [name]: `src/cdn/${name}.ts` },
    platform: 'browser',
    transform: {
      target: 'es2022',
      define: {
        'process.env.NODE_ENV': '"production"',
        // Otherwise the SDKs' copies of Zod try `new Function`, which a strict content policy reports.
        'globalThis.__zod_globalConfig': '{ jitless: true }',
      },
    },
    // Chunks import shared code from the entry itself, so that the first paint takes one request.
    preserveEntrySignatures: 'allow-extension',
    output: {
      minify: true,
      comments: false,
      postBanner: compileHint,
      chunkFileNames: chunkName,
      codeSplitting: { groups: [{ name, tags: ['$initial'] }] },
    },
  });
  return output;
}

async function cdn() {
  const kit = withAllImports(await bundleForPages('ghost', { plugins: [zodOfAiSdk] }));
  const output = [...kit, ...linkToKit(await bundleForPages('launcher', launcherOptions))];
  const files = [
    ...output,
    { fileName: 'LICENSES.txt', code: licensesOf(output) },
    { fileName: 'mcp-sandbox.html', code: sandboxPage() },
  ];
  return files.map(({ fileName, code }) => [join(dist, 'cdn', fileName), code]);
}

/** An `index` or a `define` is named after its folder, so that the network panel shows what was loaded. */
function chunkName({ facadeModuleId }) {
  const folder = /([\w-]+)[\\/](index|define)\.ts$/.exec(facadeModuleId ?? '')?.[1];
  return `chunks/${folder ?? '[name]'}-[hash].js`;
}

/** Chromium compiles a file with this first line off the main thread as it arrives, in place of each function at its first call. */
function compileHint({ name }) {
  return ['ghost', 'rich', 'controls'].includes(name) ? '//# allFunctionsCalledOnLoad' : '';
}

/** The declaration files. Their types are not checked here, which is the job of `npm run typecheck`. */
function declarations() {
  const program = ts.createProgram(
    fileNames.filter((name) => !name.includes('/src/cdn/')),
    { ...options, emitDeclarationOnly: true, stripInternal: true, noCheck: true },
  );
  const files = [];
  const { diagnostics } = program.emit(undefined, (path, text) => files.push([join(path), text]));
  if (diagnostics.length) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  return files;
}

/** Replaces one whole file at a time, so that a reader or a second build never meets a missing one. */
function publish(files) {
  const started = Date.now();
  const temporary = join(root, 'node_modules/.cache', `ghost-build-${process.pid}`);
  mkdirSync(dirname(temporary), { recursive: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, text);
    renameSync(temporary, path);
  }
  for (const path of filesUnder(dist).map((name) => join(dist, name))) {
    const isOld = statSync(path, { throwIfNoEntry: false })?.mtimeMs < started;
    if (isOld && !files.has(path)) rmSync(path, { force: true });
  }
}

// Angular's files come last, and so replace the plain builds of the same modules.
publish(new Map([...(await cdn()), ...(await modules()), ...declarations(), ...compileAngular(options)]));
