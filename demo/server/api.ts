import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeUIMessageStreamToResponse } from 'ai';
import type { Plugin } from 'vite';
import { reply, type ChatRequest } from './chat.ts';
import { createDecisions } from './decisions.ts';
import { chooseModel } from './model.ts';
import { createThreads, type StoredThread } from './threads.ts';

function send(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** The demo's server, mounted on Vite's. */
export function demoApi(): Plugin {
  const model = chooseModel(process.env);
  const threads = createThreads();
  const decisions = createDecisions();

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, resource, id] = new URL(request.url!, 'http://demo').pathname.split('/').map(decodeURIComponent);
    const route = `${request.method} ${resource}${id ? '/id' : ''}`;
    // Another site can post a form to this address, but not JSON.
    if (request.method === 'POST' && !request.headers['content-type']?.startsWith('application/json')) {
      return send(response, 415, { error: 'Send JSON.' });
    }
    switch (route) {
      case 'GET model':
        return send(response, 200, { name: model.name });
      case 'GET threads':
        return send(response, 200, threads.list());
      case 'GET threads/id':
        return send(response, 200, threads.load(id));
      case 'PUT threads/id':
        return threads.save(id, (await json(request)) as Required<StoredThread>)
          ? send(response, 200, threads.list())
          : send(response, 409, { error: 'Another tab has changed this thread.' });
      case 'PATCH threads/id':
        threads.rename(id, ((await json(request)) as { title: string }).title);
        return send(response, 200, threads.list());
      case 'DELETE threads/id':
        threads.remove(id);
        return send(response, 200, threads.list());
      case 'POST chat': {
        const chat = (await json(request)) as ChatRequest;
        if (!decisions.claim(chat.messages)) return send(response, 409, { error: 'This has been decided already.' });
        const gone = new AbortController();
        response.on('close', () => gone.abort());
        return pipeUIMessageStreamToResponse({ response, stream: await reply(chat, model, gone.signal) });
      }
      default:
        return send(response, 404, { error: `There is no route ${route}.` });
    }
  }

  return {
    name: 'demo-api',
    configureServer(server) {
      server.middlewares.use('/api', (request, response) => {
        handle(request, response).catch(
          (error: Error) => response.headersSent || send(response, 400, { error: error.message }),
        );
      });
    },
  };
}
