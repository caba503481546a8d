// Prints the time and size of a server-rendered chat. Run `npm run build` first.
import { gzipSync } from 'node:zlib';
import { render } from '@lit-labs/ssr';
import { collectResult } from '@lit-labs/ssr/lib/render-result.js';
import { html } from 'lit';
import { createChatRuntimeStore } from '../dist/src/chat-runtime.js';
import '../dist/src/server.js';
import { input, toMessages } from './lib/ghost-state.js';
import { makeScene } from './workloads.mjs';

const RUNS = 9;
const { history } = makeScene('thread10', Number(process.argv[2] ?? 1));
const rows = [];
for (const messages of [10, 100, 1000, 10_000]) {
  const state = input(toMessages(history.slice(-messages)), 'ready');
  const times = [];
  let page;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const store = createChatRuntimeStore({ getSnapshot: () => state, getServerSnapshot: () => state, subscribe() {} });
    page = await collectResult(render(html`<ghost-chat .store=${store}></ghost-chat>`));
    times.push(performance.now() - start);
  }
  const ms = times.sort((a, b) => a - b)[RUNS >> 1];
  rows.push({ messages, ms: Math.round(ms), gzippedKB: Math.round(gzipSync(page).length / 1000) });
}
console.table(rows);
