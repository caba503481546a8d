import { fileURLToPath } from 'node:url';
import { startServer } from '@langchain/langgraph-api/server';

const file = fileURLToPath(new URL('graph.mjs', import.meta.url));
const graphs = Object.fromEntries(
  ['agent', 'perCall', 'interview', 'context', 'delegating', 'withNode'].map((name) => [name, `${file}:${name}`]),
);
const { host } = await startServer({ host: '127.0.0.1', port: 0, nWorkers: 8, cwd: process.cwd(), graphs });
process.send(`http://${host}`);
process.on('disconnect', () => process.exit());
