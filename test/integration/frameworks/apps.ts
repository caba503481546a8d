import { cpSync, existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { build } from 'vite';
import { chat } from '../../../examples/server/chat.mjs';
import { root } from '../../../scripts/build/entries.mjs';
import { serve } from '../backends/support/loopback.js';
import { run, write } from '../package/install.js';

const here = import.meta.dirname;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Copies an example out of the checkout, and installs the tarball in it. */
export async function installExample(name: string, parent: string, tarball: string): Promise<string> {
  const folder = join(parent, name);
  const example = join(root, 'examples', name);
  cpSync(example, folder, {
    recursive: true,
    filter: (path) => !/node_modules|dist|\.db/.test(path.slice(example.length)),
  });
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const extras = name === 'angular' ? [`@angular/platform-server@${dependencies['@angular/core']}`] : [];
  const flags = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
  await run(folder, 'npm', 'install', ...flags, tarball, ...extras);
  return folder;
}

/** Installs an example, and builds it for production. */
export async function buildExample(name: string, parent: string, tarball: string): Promise<string> {
  const folder = await installExample(name, parent, tarball);
  await run(folder, 'env', 'NODE_ENV=production', 'npm', 'run', 'build');
  return folder;
}

/**
 * Adds a framework's fixtures to its example. It builds them in development mode, in which frameworks warn of a
 * hydration mismatch, into `dist/test`, with the example as the framework's server renders it in `server.html`.
 */
export async function buildFixtures(name: string, folder: string): Promise<void> {
  for (const source of ['shared', name]) cpSync(join(here, source), join(folder, 'src/test'), { recursive: true });
  let from = 'src/test';
  if (name === 'angular') {
    const files = ['src/test/client.ts', 'src/test/server.ts'];
    const compilerOptions = { outDir: 'out', rootDir: 'src' };
    write(folder, { 'emit.json': JSON.stringify({ extends: './tsconfig.json', compilerOptions, include: files }) });
    await run(folder, 'npx', 'ngc', '-p', 'emit.json');
    from = 'out/test';
  }
  const extension = { angular: 'js', react: 'tsx' }[name] ?? 'ts';
  const head = '<meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="/src/style.css">';
  const script = `<script type="module" src="/${from}/client.${extension}"></script>`;
  write(folder, {
    'index.html': `<!doctype html><html><head>${head}${script}</head><body><div id="app"></div></body></html>`,
  });
  const vite = (...args) =>
    run(folder, 'env', 'NODE_ENV=development', 'npx', 'vite', 'build', '--minify=false', ...args);
  await vite('--base=/test/', '--outDir=dist/test');
  await vite(`--ssr=${from}/server.${extension}`, '--outDir=ssr');
  write(folder, {
    'render.js': `import { readFileSync, writeFileSync } from 'node:fs';
      import { renderPage } from './ssr/server.js';
      writeFileSync('dist/test/server.html', await renderPage(readFileSync('dist/test/index.html', 'utf8')));`,
  });
  await run(folder, process.execPath, 'render.js');
}

/** Bundles the installed package into one file, `dist/copy.js`. Each address that loads it gets a copy of its own. */
export async function buildCopy(folder: string): Promise<void> {
  write(folder, {
    'copy.js': "export * from '@ghost-ui/core';\nexport * from '@ghost-ui/core/adapters/local';",
    'dist/blank.html': '<!doctype html><link rel="icon" href="data:,">',
  });
  const output = { codeSplitting: false, entryFileNames: 'copy.js' };
  await build({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    build: {
      emptyOutDir: false,
      rolldownOptions: { input: join(folder, 'copy.js'), preserveEntrySignatures: 'strict', output },
    },
  });
}

/** Serves an example's build beside the examples' chat route. `hold` stops the model before a word, until released. */
export async function serveExample(folder: string) {
  const holds = new Map<string, Promise<void>>();
  const server = await serve(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === '/api/chat') return chat(await request.json(), (word) => holds.get(word.trim()));
    const path = join(folder, 'dist', pathname.replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return new Response(null, { status: 404 });
    return new Response(readFileSync(path), { headers: { 'content-type': TYPES[extname(path)] } });
  });
  function hold(word: string): () => void {
    let release;
    holds.set(word, new Promise((resolve) => (release = resolve)));
    return release;
  }
  return { ...server, hold };
}
