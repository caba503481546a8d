import { fileURLToPath } from 'node:url';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import express from 'express';
import { run } from './agent.js';
import { folder, listFiles } from './project.js';

const serveFolder = (url) => express.static(fileURLToPath(url));
const encoder = new EventEncoder();
/** The IDs of the approvals that have been decided. */
const decided = new Set();
const app = express();

// This server runs commands, so it does not answer a site that has pointed its own name at this machine.
app.use((request, response, next) =>
  ['127.0.0.1', 'localhost'].includes(request.hostname) ? next() : response.sendStatus(403),
);
app.use(serveFolder(new URL('../public', import.meta.url)));
app.use('/ghost', serveFolder(new URL('.', import.meta.resolve('@ghost-ui/core/dist/cdn/ghost.js'))));

app.get('/files', async (request, response) => {
  const query = String(request.query.q ?? '').toLowerCase();
  const paths = (await listFiles()).filter((path) => path.toLowerCase().includes(query));
  response.json(paths.slice(0, 50).map((path) => ({ id: path, label: path, type: 'file' })));
});

// Only JSON is read, which a browser does not let another site's page send.
app.post('/agent', express.json({ limit: '10mb' }), (request, response) => {
  const { data: input, error } = RunAgentInputSchema.safeParse(request.body);
  if (error) return response.status(400).json({ error: error.message });
  const ids = input.resume?.map(({ interruptId }) => interruptId) ?? [];
  if (ids.some((id) => decided.has(id))) return response.sendStatus(409);
  for (const id of ids) decided.add(id);

  response.type(encoder.getContentType());
  const subscription = run(input).subscribe({
    next: (event) => response.write(encoder.encodeSSE(event)),
    // The events have told the client of the error.
    error: () => response.end(),
    complete: () => response.end(),
  });
  response.on('close', () => subscription.unsubscribe());
});

const server = app.listen(process.env.PORT ?? 8788, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`The console is at http://127.0.0.1:${server.address().port} and works in ${folder}`);
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
