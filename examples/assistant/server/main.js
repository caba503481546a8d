import { handleThreads } from '@ghost-ui/core/threads';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { createUIMessageStreamResponse, safeValidateUIMessages } from 'ai';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { csrf } from 'hono/csrf';
import { validator } from 'hono/validator';
import { z } from 'zod';
import { reply, titleFor } from './assistant.js';
import { readFile, saveFile } from './files.js';
import { MODELS } from './model.js';
import { replayRun, startRun, stopRun } from './runs.js';
import { threads } from './threads.js';

const ChatRequest = z.object({ id: z.string(), model: z.enum(MODELS), messages: z.array(z.unknown()) });

/** Answers 400 unless the body, which is `json` or a `form`, fits the schema. */
const check = (kind, schema) =>
  validator(kind, (body, c) => {
    const { data, error } = schema.safeParse(body);
    return error ? c.json({ error: z.prettifyError(error) }, 400) : data;
  });

const app = new Hono();
app.use(csrf(), bodyLimit({ maxSize: 51_000_000 }));

app.all('/api/threads', (c) => handleThreads(c.req.raw, threads));

app.post('/api/chat', check('json', ChatRequest), async (c) => {
  const request = c.req.valid('json');
  const { error } = await safeValidateUIMessages({ messages: request.messages });
  if (error) return c.json({ error: error.message }, 400);
  return createUIMessageStreamResponse({ stream: startRun(request.id, (signal) => reply(request, signal)) });
});
app.get('/api/chat/:id/stream', (c) => {
  const stream = replayRun(c.req.param('id'));
  return stream ? createUIMessageStreamResponse({ stream }) : c.body(null, 204);
});
app.delete('/api/chat/:id/stream', (c) => {
  stopRun(c.req.param('id'));
  return c.body(null, 204);
});

app.post('/api/title', async (c) => c.json({ title: await titleFor(await c.req.text()) }));

app.post('/api/files', check('form', z.object({ file: z.file() })), async (c) =>
  c.json({ url: await saveFile(c.req.valid('form').file) }),
);
app.get('/api/files/:id', (c) => {
  const file = readFile(c.req.path);
  if (!file) return c.notFound();
  // An uploaded page or SVG must not run scripts on this origin.
  return c.body(file.bytes, 200, { 'content-type': file.type, 'content-security-policy': 'sandbox' });
});

app.use(serveStatic({ root: 'dist' }));

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`Compass is at http://127.0.0.1:${port}`),
);
