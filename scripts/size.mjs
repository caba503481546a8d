// Fails when what a user's bundler makes of dist/ is over budget. Run `npm run build` first.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, firstLoad } from './build/bundle.mjs';
import { manifest, root } from './build/entries.mjs';
import { report, weigh } from './build/weight.mjs';

const isPeer = (id) => Object.keys(manifest.peerDependencies).some((name) => id === name || id.startsWith(`${name}/`));
const isCore = (id) => /[\\/]dist[\\/](runtime|elements|src[\\/]adapters)[\\/]/.test(id);

/** A binding is weighed without its framework, and without the core and adapters, which the app has anyway. */
const binding = (name, limit = 3000) => ({
  entries: [name],
  limit,
  external: (id, _importer, resolved) => (resolved ? isCore(id) : isPeer(id) || /^lit($|\/)/.test(id)),
});

const BUDGETS = [
  { entries: ['', 'chat-runtime'], limit: 72_000 },
  { entries: ['chat-runtime'], limit: 4000 },
  ...['chat-runtime-react', 'vue', 'svelte'].map((name) => binding(name)),
  // Angular's binding has a directive for each tag. They are weighed as published, with the metadata that Angular's build drops.
  binding('angular', 6000),
];

for (const { entries, limit, external } of BUDGETS) {
  const specifiers = entries.map((name) => (name ? `${manifest.name}/${name}` : manifest.name));
  const code = specifiers.map((specifier) => `export * from '${specifier}';`).join('\n');
  const size = firstLoad(await bundle(code, { cwd: root, external })).reduce(
    (sum, chunk) => sum + weigh(chunk.code),
    0,
  );
  report(specifiers.join(' + '), size, limit);
}

// Until it is opened, the widget fetches its one module and the strings of the page's language.
const cdn = join(root, 'dist/cdn');
const launcher = readFileSync(join(cdn, 'launcher.js'), 'utf8');
const packs = launcher.match(/chunks\/[a-z]{2}-[\w-]{8}\.js/g).map((name) => weigh(readFileSync(join(cdn, name))));
report('dist/cdn/launcher.js + its largest language', weigh(launcher) + Math.max(...packs), 15_000);
