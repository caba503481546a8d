import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeUIMessageStreamToResponse } from 'ai';
import type { Plugin, PreviewServer, ViteDevServer } from 'vite';
import { sandboxPage } from '../../scripts/build/sandbox-page.mjs';
import { reply, type ChatRequest } from './chat.ts';
import { filesIn } from './data.ts';
import { claimDecisions } from './decisions.ts';
import { connectMcp } from './mcp/client.ts';
import { chooseModel } from './model.ts';
import { createRuns } from './runs.ts';

function send(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** The demo's server, mounted on Vite's. The page keeps the threads, and `dataFolder` the decisions and the latest runs. */
export async function demoApi(dataFolder: string): Promise<Plugin> {
  const mcp = await connectMcp();
  const model = chooseModel(process.env);
  const runs = createRuns(filesIn(join(dataFolder, 'runs')));
  const decisions = filesIn(join(dataFolder, 'decisions'));

  async function startRun(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const chat = (await json(request)) as ChatRequest;
    if (typeof chat?.id !== 'string' || !Array.isArray(chat.messages)) {
      return send(response, 400, { error: "Send the thread's id and its messages." });
    }
    if (!claimDecisions(chat.messages, decisions)) {
      return send(response, 409, { error: 'This has been decided already.' });
    }
    const stream = runs.start(chat.id, (signal) => reply(chat, model, mcp.tools, signal));
    return pipeUIMessageStreamToResponse({ response, stream });
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url!, 'http://demo');
    const [, id] = /^\/chat\/([^/]+)\/stream$/.exec(pathname)?.map(decodeURIComponent) ?? [];
    const route = `${request.method} ${id ? '/chat/ID/stream' : pathname}`;
    // Another site can post a form to these addresses, but not JSON.
    if (request.method === 'POST' && !request.headers['content-type']?.startsWith('application/json')) {
      return send(response, 415, { error: 'Send JSON.' });
    }
    switch (route) {
      case 'GET /model':
        return send(response, 200, { name: model.name });
      case 'POST /chat':
        return startRun(request, response);
      case 'GET /chat/ID/stream': {
        const stream = runs.replay(id);
        return stream ? pipeUIMessageStreamToResponse({ response, stream }) : void response.writeHead(204).end();
      }
      case 'DELETE /chat/ID/stream':
        runs.stop(id);
        return void response.writeHead(204).end();
      case 'GET /mcp/sandbox':
        return void response.writeHead(200, { 'content-type': 'text/html' }).end(sandboxPage());
      case 'POST /mcp/read-resource':
        return send(response, 200, await mcp.readResource((await json(request)) as { uri: string }));
      case 'POST /mcp/call-tool':
        return send(response, 200, await mcp.callTool((await json(request)) as { name: string }));
      default:
        return send(response, 404, { error: `There is no route ${route}.` });
    }
  }

  function mount(server: ViteDevServer | PreviewServer): void {
    server.middlewares.use('/api', (request, response) => {
      handle(request, response).catch(
        (error: Error) => response.headersSent || send(response, 400, { error: error.message }),
      );
    });
  }

  return { name: 'demo-api', configureServer: mount, configurePreviewServer: mount };
}
