// node engines.mjs [seed]
// Plays scenes in each engine, to find cliffs. Only Chromium reports CPU time, so these are times on the clock.
// It uses the page that `race.mjs --entrants ghost-default` has built.
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import * as playwright from 'playwright-core';
import { preview } from 'vite';
import { chromiumOptions, firefoxOptions } from '../test/support/browsers/find.mjs';
import { webkitGtk } from '../test/support/browsers/webkitgtk.mjs';
import { makeScene } from './workloads.mjs';

const SCENES = ['mixed', 'code', 'table', 'list', 'thread', 'thread10'];
const root = import.meta.dirname;
const PLAYER = `<script type="module">
  race.scene = await (await fetch('/scene')).json();
  const result = { open: await race.open(), stream: await race.stream() };
  fetch('/result', { method: 'POST', body: JSON.stringify(result) });
</script>`;
let scene, report;

const routes = {
  '/scene': (_, response) => response.end(JSON.stringify(scene)),
  '/result': async (request, response) => (report(await json(request)), response.end()),
  '/ghost-default/play': (_, response) =>
    response
      .setHeader('content-type', 'text/html')
      .end(readFileSync(`${root}/dist/min/ghost-default/index.html`, 'utf8') + PLAYER),
};
const server = await preview({
  root,
  configFile: false,
  build: { outDir: 'dist/min' },
  preview: { host: '127.0.0.1', port: 0 },
  plugins: [
    {
      name: 'player',
      configurePreviewServer: ({ middlewares }) => Object.entries(routes).forEach((route) => middlewares.use(...route)),
    },
  ],
});

async function withPlaywright(engine, options) {
  const browser = await playwright[engine].launch(options);
  const page = await browser.newPage({ viewport: { width: 800, height: 700 } });
  return { startSession: (_, url) => page.goto(url), stop: () => browser.close() };
}

const launchers = {
  chromium: () => withPlaywright('chromium', chromiumOptions()),
  firefox: () => withPlaywright('firefox', firefoxOptions()),
  webkit: webkitGtk,
};
const rows = [];
for (const [engine, launch] of Object.entries(launchers)) {
  const browser = await launch();
  try {
    for (const name of SCENES) {
      scene = makeScene(name, Number(process.argv[2] ?? 1));
      const played = new Promise((resolve, reject) => {
        report = resolve;
        setTimeout(reject, 90_000, new Error(`${engine} did not finish ${name}.`)).unref();
      });
      await browser.startSession(name, `${server.resolvedUrls.local[0]}ghost-default/play`);
      const { open, stream } = await played;
      const fps = (1000 * scene.chunks.length) / stream.wall;
      rows.push({
        engine,
        scene: name,
        openMs: Math.round(open.wall),
        fps: Math.round(fps),
        longestFrame: Math.round(stream.longestFrame),
        lag: stream.lag,
      });
    }
  } finally {
    await browser.stop();
  }
}
await server.close();
console.table(rows);
