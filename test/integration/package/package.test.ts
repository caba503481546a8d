import { cpSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as svelteCompiler from 'svelte/compiler';
import { build as viteBuild } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { bundle, firstLoad } from '../../../scripts/build/bundle.mjs';
import { entries, manifest, root } from '../../../scripts/build/entries.mjs';
import { sveltePlugin } from '../../support/svelte-plugin.mjs';
import { chatIn, useBrowser } from '../../src/connect/site.js';
import { commitWorkTree, install, pack, run, useScratchFolder, write } from './install.js';

const scratch = useScratchFolder();
const PEERS = Object.keys(manifest.peerDependencies);
const PEERLESS = entries().filter(
  ({ subpath }) =>
    /adapters\/(local|openai|ai-sdk\/adapter)$/.test(subpath) ||
    !/^\.\/(adapters|connect|components|vue|svelte|angular|mcp-apps)\b|react$/.test(subpath),
);
const open = useBrowser();
let tarball: string;
/** An application with the tarball, and no optional peer. */
let bare: string;

beforeAll(async () => {
  tarball = await pack(scratch);
  bare = await install(join(scratch, 'bare'), tarball);
});

/** A copy of the bare application that also has these packages of the checkout. */
async function withPackages(name: string, packages: string[]): Promise<string> {
  const app = join(scratch, name);
  cpSync(bare, app, { recursive: true });
  for (const name of packages) {
    const link = join(app, 'node_modules', name);
    rmSync(link, { recursive: true, force: true });
    await mkdir(dirname(link), { recursive: true });
    symlinkSync(join(root, 'node_modules', name), link, 'junction');
  }
  return app;
}

/** Builds `code` for production with Vite, to `out/NAME.js`. */
async function buildApp(app: string, name: string, code: string): Promise<string> {
  write(app, { [`${name}.js`]: code });
  const rolldownOptions = { input: join(app, `${name}.js`), output: { entryFileNames: '[name].js' } };
  const build = { outDir: 'out', emptyOutDir: false, rolldownOptions };
  await viteBuild({
    root: app,
    base: './',
    configFile: false,
    logLevel: 'error',
    plugins: [sveltePlugin(svelteCompiler)],
    build,
  });
  return join(app, 'out');
}

const chatProgram = (id: string) => `
  import '@ghost-ui/core';
  import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
  const chat = Object.assign(document.createElement('ghost-chat'), { id: '${id}' });
  chat.store = createLocalRuntime({ async *run({ prompt }) { yield '**Echo** ' + prompt; } });
  document.body.append(chat);`;

async function expectChatToWork(page, id: string) {
  const chat = chatIn(page, `#${id}`);
  await chat.send(id);
  await chat.shows(`Echo ${id}`);
  expect(await chat.messages.locator('strong').innerText()).toBe('Echo');
}

async function expectAppToWork(app: string) {
  expect(PEERS.filter((name) => existsSync(join(app, 'node_modules', name)))).toEqual([]);
  const folder = await buildApp(app, 'main', chatProgram('main'));
  await expectChatToWork((await open('<body>', { folder, scripts: ['main.js'] })).page, 'main');
}

test('the chat runs from the tarball, with no optional peer', () => expectAppToWork(bare));

test('the chat runs from a git URL, with no optional peer', async () => {
  const repository = join(scratch, 'repository');
  await commitWorkTree(repository);
  await expectAppToWork(await install(join(scratch, 'from-git'), `git+${pathToFileURL(repository)}`));
});

test('two separately bundled copies on one page both work', async () => {
  const folder = await buildApp(bare, 'first', chatProgram('first'));
  cpSync(join(bare, 'node_modules', manifest.name, 'dist/cdn'), join(folder, 'cdn'), { recursive: true });
  const second = chatProgram('second').replace("import '@ghost-ui/core';", '');
  write(folder, { 'second.js': second.replace('@ghost-ui/core/adapters/local', './cdn/ghost.js') });
  const { page } = await open('<body>', { folder, scripts: ['first.js', 'second.js'] });
  await expectChatToWork(page, 'first');
  await expectChatToWork(page, 'second');
});

test('every entry imports in plain Node', async () => {
  const app = await withPackages('node', [...PEERS, '@angular/compiler']);
  // Where no build has linked an Angular library, Angular's compiler does so as the library loads.
  const specifiers = ['@angular/compiler', ...entries().map(({ specifier }) => specifier)];
  const code = `for (const name of ${JSON.stringify(specifiers)}) await import(name);
    console.log(typeof window, typeof document);`;
  expect(await run(app, process.execPath, '--input-type=module', '-e', code)).toBe('undefined undefined\n');
});

test('the entries that wrap no SDK or framework import with no optional peer', async () => {
  const names = PEERLESS.map(({ specifier }) => specifier);
  const code = `for (const name of ${JSON.stringify(names)}) await import(name); console.log('imported');`;
  expect(await run(bare, process.execPath, '--input-type=module', '-e', code)).toBe('imported\n');
});

test('the declarations of the entries that need no peer are complete', async () => {
  const imports = PEERLESS.map(({ specifier }, index) => `export * as entry${index} from '${specifier}';`);
  const misuse = `// @ts-expect-error\ndocument.createElement('ghost-chat').autoscroll = 'sideways';`;
  write(bare, { 'types.ts': [...imports, misuse].join('\n') });
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  expect(await run(bare, process.execPath, tsc, ...flags, 'types.ts')).toBe('');
});

test.for([
  ['react', ['chat-runtime-react', 'components/message'], ['react', 'react-dom']],
  ['vue', ['vue'], ['vue']],
  ['svelte', ['svelte'], ['svelte']],
] as const)(
  'a %s app that takes only aiSdkAdapter bundles with no SDK installed',
  async ([name, subpaths, packages]) => {
    const app = await withPackages(name, [...packages]);
    const imports = subpaths.map((subpath, index) => `import * as entry${index} from '@ghost-ui/core/${subpath}';`);
    const folder = await buildApp(
      app,
      'main',
      `${imports.join('\n')}
    import { aiSdkAdapter } from '@ghost-ui/core/adapters/ai-sdk';
    window.kept = [${subpaths.map((_, index) => `entry${index}`)}];
    document.title = typeof aiSdkAdapter.getSnapshot;`,
    );
    const { page } = await open('<body>', { folder, scripts: ['main.js'] });
    await expect.poll(() => page.title()).toBe('function');
  },
);

const ELEMENTS = entries().filter(({ subpath }) => subpath.startsWith('./elements/'));

/** The elements that are registered by a bundle of `code`. */
async function registeredBy(code: string): Promise<string[]> {
  const modules = firstLoad(await bundle(code, { cwd: bare })).flatMap(({ moduleIds }) => moduleIds);
  const isLoaded = ({ source }) => modules.some((id) => id.endsWith(join('dist', source.replace(/ts$/, 'js'))));
  return ELEMENTS.filter(isLoaded).map(({ subpath }) => basename(subpath));
}

test('importing one element leaves the others out, and classes registers none', async () => {
  expect(await registeredBy(`import '@ghost-ui/core/elements/button';`)).toEqual(['button']);
  expect(await registeredBy(`export * from '@ghost-ui/core/classes';`)).toEqual([]);
  const all = ELEMENTS.map(({ subpath }) => basename(subpath));
  const apart = ['app', 'diff', 'panel', 'plan', 'select', 'switch', 'terminal', 'usage'];
  expect(await registeredBy(`import '@ghost-ui/core';`)).toEqual(all.filter((name) => !apart.includes(name)));
});

test('publint finds nothing', async () => {
  expect(await run(root, 'npx', 'publint', 'run', tarball, '--strict')).toContain('All good');
});

test('Are The Types Wrong finds nothing', async () => {
  const subpaths = entries().map(({ subpath }) => subpath);
  await run(root, 'npx', 'attw', tarball, '--profile', 'esm-only', '--entrypoints', ...subpaths);
});
